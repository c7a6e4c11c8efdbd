"""Category names: as users give them, and as training rewords them."""
