"""A copy of the project, with small files of the project's own sentences in place of the public ones."""

import csv
import hashlib
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import srsly
import xlsxwriter

from absa_spacy.data.readers.tagged import M2_FILES

ROOT = Path(__file__).parents[1]
TERMS = {"screen": "looks", "design": "looks", "battery": "power", "pizza": "food", "price": "price"}
OPINIONS = {"great": "positive", "delicious": "positive", "awful": "negative", "terrible": "negative"}
_SENTENCE_COUNT = 40
_SEMEVAL_CATEGORIES = {
    "looks": "AMBIENCE#GENERAL",
    "power": "SERVICE#GENERAL",
    "food": "FOOD#QUALITY",
    "price": "FOOD#PRICES",
}


def make_sentences(seed, count=_SENTENCE_COUNT):
    """Return (text, term, opinion) for distinct sentences like "screen is great 123"."""
    rng = random.Random(seed)
    pairs = [(rng.choice([*TERMS]), rng.choice([*OPINIONS])) for _ in range(count)]
    return [(f"{term} is {opinion} {rng.randrange(10**9)}", term, opinion) for term, opinion in pairs]


def format_labelled_line(format_name, text, term, opinion):
    polarity, number = OPINIONS[opinion], text.split()[-1]
    tag = polarity[:3].upper()
    term_tags = f"{text}####{term}=T-{tag} is=O {opinion}=O {number}=O"
    category = "course quality" if TERMS[term] == "looks" else "faculty general"
    quad = f"{text}####{[[term, category, polarity, opinion]]}"
    return {
        "m1": term_tags,
        "m3_v1": f"{term_tags}####{term}=O is=O {opinion}=S {number}=O",
        "m3_v2": f"{text}####[([0], [2], '{tag}')]",
        "dmaste": f"{text}####[([0, 0], [2, 2], '{tag}')]####Home",
        "acos": f"{text}\t0,1 {TERMS[term]} {2 * (tag == 'POS')} 2,3",
        "asqp": quad,
        "oats": quad,
    }[format_name]


def format_semeval14(sentences):
    items = (
        f'<sentence><text>{text}</text><aspectTerm term="{term}" polarity="{OPINIONS[opinion]}" from="0" '
        f'to="{len(term)}"/>'
        f'<aspectCategory category="{TERMS[term]}" polarity="{OPINIONS[opinion]}"/></sentence>'
        for text, term, opinion in sentences
    )
    return f"<sentences>{''.join(items)}</sentences>"


def format_semeval16(sentences, is_review_level):
    reviews = []
    for index, (text, term, opinion) in enumerate(sentences):
        target = "" if is_review_level else f'target="{term}" from="0" to="{len(term)}"'
        category = _SEMEVAL_CATEGORIES[TERMS[term]]
        labels = (
            f'<Opinions><Opinion category="{category}" polarity="{OPINIONS[opinion]}" {target}/></Opinions>'
        )
        inner, outer = ("", labels) if is_review_level else (labels, "")
        reviews.append(
            f'<Review rid="{index}"><sentence><text>{text}</text>{inner}</sentence>{outer}</Review>'
        )
    return f"<Reviews>{''.join(reviews)}</Reviews>"


def format_memd(sentences):
    spans = {"aspect": {"from": 0, "to": 1}, "opinion": {"from": 2, "to": 3}}
    return json.dumps(
        [
            {
                "raw_words": text,
                "quadruples": [spans | {"category": TERMS[term], "sentiment": OPINIONS[opinion]}],
            }
            for text, term, opinion in sentences
        ]
    )


def format_asset(format_name, path):
    sentences = make_sentences(path)
    match format_name:
        case "semeval14" | "mams":
            return format_semeval14(sentences)
        case "semeval16":
            return format_semeval16(sentences, "SB2" in path)
        case "memd":
            return format_memd(sentences)
        case "m2":
            column = M2_FILES.index(Path(path).name)
            return "\n".join([text, "1 0 0 0", "1 0 0 0", "0 0 1 0"][column] for text, _, _ in sentences)
    return "\n".join(format_labelled_line(format_name, *sentence) for sentence in sentences)


def write_assets(directory, datasets):
    """Write each file of `datasets` in its own format."""
    for dataset in datasets:
        for path in dataset.assets:
            (directory / path).parent.mkdir(parents=True, exist_ok=True)
            (directory / path).write_text(format_asset(dataset.format, path))


def write_source(directory, source, texts):
    """Write the unlabelled reviews `texts` as the file of `source`."""
    (path := directory / source.path).parent.mkdir(parents=True, exist_ok=True)
    rows = [
        [*source.columns, "airline_sentiment"],
        *([*[text] * len(source.columns), "negative"] for text in texts),
    ]
    match path.suffix:
        case ".txt":
            path.write_text("\n".join(texts))
        case ".zip":
            with ZipFile(path, "w") as archive:
                archive.writestr("reviews.txt", "\n".join(texts))
        case ".jsonlines":
            srsly.write_jsonl(path, [dict(zip(rows[0], row, strict=True)) for row in rows[1:]])
        case ".xlsx":
            with xlsxwriter.Workbook(path) as workbook:
                sheet = workbook.add_worksheet()
                for index, row in enumerate(rows):
                    sheet.write_row(index, 0, row)
        case _:
            with path.open("w", newline="") as file:
                csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(rows)


def copy_project(directory, data_dir):
    """Copy the workflows to `directory`, with the checksums of the files in `data_dir`."""
    for name in ("configs", "scripts"):
        shutil.copytree(ROOT / name, directory / name)
    definition = srsly.read_yaml(ROOT / "project.yml")
    for asset in definition["assets"]:
        if (path := data_dir / asset["dest"].removeprefix("assets/")).exists():
            asset["checksum"] = hashlib.md5(path.read_bytes()).hexdigest()
    srsly.write_yaml(directory / "project.yml", definition)


def start_workflow(directory, workflow, **variables):
    """Start `spacy project run` in a process group of its own, with its output on one pipe."""
    options = [f"--vars.{name}={value}" for name, value in variables.items()]
    command = [sys.executable, "-m", "spacy", "project", "run", workflow, str(directory), *options]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True
    )
