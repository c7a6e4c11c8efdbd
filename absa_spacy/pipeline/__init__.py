"""The spaCy components, which know Docs."""
