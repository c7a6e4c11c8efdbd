"""The metrics of the papers' components, under their names in metrics/results.jsonl."""

import re
from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from absa_spacy.ml.heads import BEGIN, END, INSIDE, OUTSIDE, SINGLE
from absa_spacy.text.windows import make_batch_windows
from absa_spacy.training import evaluation

_TERM_METRICS = {"e2e_f1": "e2e_f1", "span_r": "span_accuracy", "span_f1": "span_f1"}
_LETTERS = {BEGIN: "B", INSIDE: "I", END: "E", SINGLE: "S"}
_WELL_FORMED = re.compile(r"(?:S\d+ |B(\d+) (?:I\1 )*E\1 )+")


def score_sentences(nlp: Language, gold: Sequence[Doc], tasks: Sequence[str]) -> dict[str, float]:
    """Return the scores of `nlp` on `gold` for each of `tasks` ("terms" or "categories")."""
    all_scores = evaluation.score_pairs(evaluation.predict_pairs(nlp, gold))
    scores = {}
    if "terms" in tasks:
        scores = {name: all_scores[key] for key, name in _TERM_METRICS.items()}
        scores["polarity_accuracy"] = evaluation.compute_polarity_accuracy(nlp, gold)
        if nlp.get_pipe_meta("absa").factory == "absa_span_extractor":
            scores["passes_per_sentence"] = _count_passes(nlp.get_pipe("absa"), gold)
        else:
            scores["label_drift"] = compute_label_drift(_predict_raw_tags(nlp, gold))
    if "categories" in tasks:
        scores |= {name: all_scores[name] for name in ("category_f1", "category_polarity_f1")}
    return scores


def compute_label_drift(rows: Sequence[Sequence[int]]) -> float:
    """Return the share of contiguous tagged spans that are not well-formed terms of one polarity each.

    rows: Each sentence's tag ids, in the order O, then B I E S of each label.
    """

    def format_tag(tag: int) -> str:
        label, position = divmod(tag - BEGIN, len(_LETTERS))
        return "O" if tag == OUTSIDE else f"{_LETTERS[BEGIN + position]}{label} "

    runs = [run for row in rows for run in "".join(map(format_tag, row)).split("O") if run]
    return sum(not _WELL_FORMED.fullmatch(run) for run in runs) / (len(runs) or 1)


def _predict_raw_tags(nlp: Language, gold: Sequence[Doc]) -> list[list[int]]:
    """Return each word's most probable tag, without the decoder's constraints."""
    pipe: Any = nlp.get_pipe("absa")
    docs = list(nlp.pipe((doc.text for doc in gold), disable=["absa"]))
    return [
        scores[:count, pipe.heads.columns[f"boundary:{decoder.scope}"]].argmax(-1).tolist()
        for _, decoder in pipe.start_decoders(
            docs, make_batch_windows((doc.text for doc in docs), pipe.model.wordpieces)
        )
        for scores, count in zip(decoder.scores.outputs["scores"], decoder.scores.word_counts, strict=True)
    ]


def _count_passes(pipe: Any, gold: Sequence[Doc]) -> float:
    """Return the mean encoder passes that the terms of a sentence take. Each category adds one or more."""
    windows = make_batch_windows((doc.text for doc in gold), pipe.model.wordpieces)
    extractions = pipe.extract_spans(windows, pipe.model.options["entity"])
    return sum(extraction.pass_count for extraction in extractions) / len(gold)
