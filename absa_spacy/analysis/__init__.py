"""From rows of reviews to results. Nothing here imports spaCy until a model is loaded."""
