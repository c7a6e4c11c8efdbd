"""Thinc models that run a network on arrays: in PyTorch, or exported to int8 on CTranslate2."""
