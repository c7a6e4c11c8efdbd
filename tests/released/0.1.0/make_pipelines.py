"""Makes the pipelines in this directory, and records release 0.1.0's results for them and for `docs.spacy`.

It runs under release 0.1.0 only: install commit 75fab2d with its `train` extra, and put that commit's `tests`
directory on PYTHONPATH. The test suite does not run it.
"""

import json
import re
import tempfile
from pathlib import Path

import spacy
import tiny
import torch
import transformers
from spacy.tokens import DocBin

from absa_spacy.training.export import export

DIRECTORY = Path(__file__).parent
TEXTS = [tiny.parse_record(sentence).text for sentence in tiny.SENTENCES]
CATEGORIES = ["looks", ["power", "battery"], "food", "price", "service"]


def make_backbone(directory):
    words = re.findall(r"\w+|\S", " ".join([*TEXTS, "looks power product weather"]).lower())
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(words))]
    Path(directory).mkdir()
    Path(directory, "vocab.txt").write_text("\n".join(vocabulary))
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=32,
        max_position_embeddings=256,
        initializer_range=0.12,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(directory)


def describe_doc(doc):
    return {
        "text": doc.text,
        "aspects": [aspect.to_dict() for aspect in doc._.aspects],
        "aspect_categories": [category.to_dict() for category in doc._.aspect_categories],
    }


def train_pipeline(factory, **options):
    nlp = tiny.train_pipeline(tiny.make_pipeline(factory, "backbone", **options), 400, long=False)
    pipe = nlp.get_pipe("absa")
    pipe.categories, pipe.threshold = CATEGORIES, 0.25
    return nlp


with tempfile.TemporaryDirectory() as scratch, spacy.util.working_dir(scratch):
    make_backbone("backbone")
    pipelines = {
        "tagger": train_pipeline("absa_tagger", opinions=True, categories=True),
        "span_extractor": train_pipeline("absa_span_extractor", tasks=["terms", "categories"], negatives=2),
    }
pipelines["exported"] = export(pipelines["tagger"].get_pipe("absa"))
expected = {}
for name, nlp in pipelines.items():
    nlp.to_disk(DIRECTORY / name)
    expected[name] = [describe_doc(doc) for doc in spacy.load(DIRECTORY / name).pipe(TEXTS)]
stored_docs = DocBin().from_disk(DIRECTORY / "docs.spacy").get_docs(spacy.blank("en").vocab)
expected["docs.spacy"] = [describe_doc(doc) for doc in stored_docs]
(DIRECTORY / "expected.json").write_text(json.dumps(expected) + "\n")
