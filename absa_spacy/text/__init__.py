"""Splits texts into tokens, sentences and windows of wordpieces."""
