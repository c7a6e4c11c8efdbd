"""The neural models: head layout, PyTorch networks, and the Thinc backends that run them."""
