"""Run in a clean environment, outside the checkout: the base install works, and brings no PyTorch."""

from importlib.util import find_spec

import spacy

assert find_spec("torch") is None, "the base install brought PyTorch"
doc = spacy.load("en_absa")("Great design, but the battery life is awful.")
found = [
    (aspect.text, aspect.polarity, [opinion.text for opinion in aspect.opinions]) for aspect in doc._.aspects
]
assert found == [("design", "positive", ["Great"]), ("battery life", "negative", ["awful"])], found
print(found)
