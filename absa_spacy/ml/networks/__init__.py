"""Plain PyTorch modules, which know only tensors."""
