"""`absa explain`: an HTML page that shows how a model reached its results for one text."""

from .page import render_explanation

__all__ = ["render_explanation"]
