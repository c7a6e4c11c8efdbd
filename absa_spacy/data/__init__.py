"""Labelled data: public sets, their formats, and the corpus that is built from them."""
