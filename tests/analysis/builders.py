"""Builds annotations and results from marked text, and reads and writes result files."""

import csv
import re
from dataclasses import replace
from pathlib import Path

from absa_spacy.analysis.docs import build_result
from absa_spacy.analysis.formats import WRITERS
from absa_spacy.analysis.options import AnalysisOptions
from absa_spacy.analysis.reviews import ReviewTable
from absa_spacy.core.annotation import Annotation, CategoryMention, OpinionLabel, Term
from absa_spacy.tables.rows import Row
from absa_spacy.tables.table import Table
from absa_spacy.text.sentences import expand_to_sentences, split_sentences

SUFFIXES = [".jsonl", ".csv", ".xlsx", ".parquet"]
_POLARITIES = {"+": "positive", "-": "negative", "=": "neutral"}
_MARK = re.compile(r"([\[{<])([-+=]?)(!?)([^\]}>]+?)(?:#(\w+))?(?:@([\d.]+))?[\]}>]")


def parse_marked_text(marked):
    """Return the text and its annotation.

    `[-battery]` is a term, `[+!phone]` the product, `{weak}` an opinion of the preceding term, `{-broke}`
    an opinion with no term, and `<-Dear.#price>` an implied category. `#name` is a category, and `@0.5` a
    confidence.
    """
    text, annotation, position, opinion_mentions = "", Annotation([], [], []), 0, []
    for mark in _MARK.finditer(marked):
        bracket, sign, is_product, words, category, confidence = mark.groups()
        text += marked[position : mark.start()]
        span, polarity, confidence = (
            (len(text), len(text) + len(words)),
            _POLARITIES.get(sign),
            float(confidence or 0.9),
        )
        if bracket == "[":
            annotation.terms.append(Term(*span, polarity, confidence, [], category, bool(is_product)))
        elif bracket == "{" and sign:
            annotation.opinions.append(OpinionLabel(*span, polarity, confidence, category))
        elif bracket == "{":
            annotation.terms[-1].opinions.append(span)
        if category:
            annotation.mentions.append(CategoryMention(*span, category, polarity, 0.75, bracket != "["))
            opinion_mentions += annotation.mentions[-1:] if bracket == "{" else []
        text, position = text + words, mark.end()
    text += marked[position:]
    for mention in opinion_mentions:
        mention.start, mention.end = expand_to_sentences((mention.start, mention.end), split_sentences(text))
    annotation.mentions = [
        m for index, m in enumerate(annotation.mentions) if m not in annotation.mentions[:index]
    ]
    return text, annotation


def make_result(marked, row=1, **columns):
    """`marked` is one marked text, or a dict of them by column."""
    marked = marked if isinstance(marked, dict) else {"review": marked}
    parsed = {column: parse_marked_text(text) for column, text in marked.items()}
    texts = {column: text for column, (text, _) in parsed.items()}
    result = build_result(texts, {column: annotation for column, (_, annotation) in parsed.items()})
    return replace(result, row=row, columns=columns)


def write_result_file(path, results):
    table = Table((Row(result.texts | result.columns) for result in results), "the reviews")
    reviews = ReviewTable(table, AnalysisOptions(text_columns=list(results[0].texts)))
    WRITERS[path.suffix](path, reviews, results)
    return path


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows, **options):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **options)
        writer.writeheader()
        writer.writerows(rows)
    return path


def list_statements(result):
    return [(item.kind, item.text, item.polarity) for item in result.statements]


def list_categories(result):
    return {category.name: category.polarity for category in result.categories}
