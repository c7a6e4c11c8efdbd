"""`absa_tagger`: every word gets its scores in one encoder pass."""
