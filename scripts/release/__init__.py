"""The stages of `spacy project run release`, which builds en_absa."""
