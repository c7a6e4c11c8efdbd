"""Writes saved results from a short notation, so that the tests do not depend on a model's predictions.

In "The [-battery] is {weak}", the sign is the term's polarity and the opinion is linked to the last term.
"[+*buds]" is the product as a whole, "{-keep falling out}" is an opinion with no term, and
"[-fee|price]" also mentions a category.
"""

import json
import re
from dataclasses import replace
from pathlib import Path

from absa_spacy.tables.result_records import build_record
from absa_spacy.tables.result_types import (
    MentionResult,
    ReviewResult,
    StatementResult,
    build_categories,
    slice_span,
)
from absa_spacy.text.sentences import expand_to_sentences, split_sentences

_POLARITIES = {"+": "positive", "-": "negative", "=": "neutral", "~": "conflict"}
_MARK = re.compile(r"([\[{])([-+=~]?)(\*?)(.+?)(?:\|(.+?))?[\]}]")


def make_review(marked_text: str, **columns: object) -> ReviewResult:
    text = _MARK.sub(r"\4", marked_text)
    sentences = split_sentences(text)
    statements: list[StatementResult] = []
    mentions = []
    for mark in _MARK.finditer(marked_text):
        bracket, sign, asterisk, words, category = mark.groups()
        start = len(_MARK.sub(r"\4", marked_text[: mark.start()]))
        span = slice_span(text, start, start + len(words))
        if not sign:
            statements[-1] = replace(statements[-1], opinions=(*statements[-1].opinions, span))
            continue
        kind = "opinion" if bracket == "{" else "product" if asterisk else "aspect"
        sentence = slice_span(text, *expand_to_sentences(span.offsets, sentences))
        fields = {"polarity": _POLARITIES[sign], "confidence": 0.9, "column": "text"}
        statements.append(
            StatementResult(words, *span.offsets, kind=kind, category=category, sentence=sentence, **fields)
        )
        if category:
            target = sentence if kind == "opinion" else span
            mention = MentionResult(target.text, *target.offsets, implicit=kind == "opinion", **fields)
            mentions.append((category, mention))
    texts = {"text": text}
    categories = build_categories(mentions, texts)
    return ReviewResult(
        0, columns, texts, statements=statements, categories=categories, review_polarity="neutral"
    )


def write_results(path: Path, reviews: list[ReviewResult]) -> Path:
    records = (build_record(replace(review, row=row)) for row, review in enumerate(reviews, 1))
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path
