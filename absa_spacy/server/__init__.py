"""The HTTP service behind `absa serve`. It needs the `serve` extra."""
