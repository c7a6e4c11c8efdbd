"""Batches with a tagger's own soft labels, which limit forgetting while it is fine-tuned."""

import random
from importlib.resources import files

from ..core.arrays import Arrays
from ..pipeline.categories.names import PRESETS
from ..pipeline.categories.paraphrases import KNOWN_QUERY_TEXTS
from ..pipeline.tagger.pipe import Tagger
from .soft_labels import TeacherEnsemble

_WORDPIECES_PER_SENTENCE = 15  # the mean of replay.txt


def read_replay_sentences() -> list[str]:
    """Return a sample of the project's model-written sentences in `data/`, from many domains."""
    return files(__package__).joinpath("replay.txt").read_text("utf-8").splitlines()


def generate_replay_batches(tagger: Tagger, batch_count: int, batch_size: int) -> list[Arrays]:
    """Return about `batch_count` batches of `batch_size` wordpieces, or as many as the sentences fill.

    The targets are the probabilities of every head of `tagger`. Sampling uses the global random state.
    """
    sentences = read_replay_sentences()
    sentence_count = min(len(sentences), batch_count * batch_size // _WORDPIECES_PER_SENTENCE + 1)
    query_texts = sorted(KNOWN_QUERY_TEXTS) + [category.query_text for category in PRESETS["restaurant"]]
    teacher = TeacherEnsemble([tagger], query_texts if tagger.heads.categories else ())
    sample = random.sample(sentences, sentence_count)
    return list(teacher.generate_batches(sample, tagger.model.wordpieces, batch_size))
