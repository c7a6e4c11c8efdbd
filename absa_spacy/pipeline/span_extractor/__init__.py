"""`absa_span_extractor`: extracts one span an encoder pass, and masks it before the next pass."""
