"""Writes label files for the tests of `absa evaluate` and `absa adapt`, and runs those commands."""

import csv
import json

from typer.testing import CliRunner

from absa_spacy.analysis.docs import build_result
from absa_spacy.cli import app
from absa_spacy.core.annotation import Annotation, CategoryMention, OpinionLabel, Term
from absa_spacy.tables.result_rows import build_rows, list_table_columns

# Terms that the shipped model finds in any plain sentence.
LAPTOP_TERMS = "screen keyboard battery trackpad speaker charger webcam design price fan".split()  # noqa: SIM905


def invoke_cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def find_offsets(text, words):
    return text.index(words), text.index(words) + len(words)


def make_task(text, term, label, **fields):
    start, end = find_offsets(text, term)
    return {"text": text, "spans": [{"start": start, "end": end, "label": label}], **fields}


def write_jsonl(path, tasks):
    path.write_text("".join(json.dumps(task) + "\n" for task in tasks))
    return path


def make_annotation(text, *items):
    """Each item is (term, opinion, polarity, category). With neither span, it is an implied category."""
    annotation = Annotation([], [], [], linked=True)
    for term, opinion, polarity, category in items:
        opinions = [find_offsets(text, opinion)] if opinion else []
        annotation.opinions += [OpinionLabel(*span, polarity, category=category) for span in opinions]
        span = find_offsets(text, term or text)
        if term:
            annotation.terms.append(Term(*span, polarity, 1.0, opinions, category))
        if category:
            annotation.mentions.append(CategoryMention(*span, category, polarity, implicit=not term))
    return annotation


def make_rows(row_number, text, *items, column="text"):
    """Return the rows that `absa analyze` writes for the predictions `items`, all marked as reviewed."""
    result = build_result({column: text}, {column: make_annotation(text, *items)})
    result.row = row_number
    return [row | {"reviewed": "yes"} for row in build_rows(result)]


def write_table(path, rows, header=None):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, header or list_table_columns(["text"], []), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return path
