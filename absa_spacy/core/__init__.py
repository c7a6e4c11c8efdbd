"""Result types, annotations, errors, metrics and file helpers. Nothing here imports spaCy."""
