"""Training, exporting, calibrating and scoring pipelines."""
