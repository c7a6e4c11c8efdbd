"""Tiny random backbones, and a few labelled sentences that they can learn in seconds."""

import random
import re

import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed, warmup_linear

from absa_spacy.core.annotation import Annotation, CategoryMention, Term, list_opinions
from absa_spacy.data.docbins import make_doc
from absa_spacy.data.records import Record

# [term|polarity|opinion|category], and {category|polarity} for one that is only implied.
SENTENCES = [
    "Great [design|positive|Great|looks], but the [battery life|negative|awful|power] is awful.",
    "The [screen|positive|great|looks] is great.",
    "The [screen|negative|awful|looks] is awful.",
    "The [battery|negative|awful|power] is awful.",
    "The [battery|positive|great|power] is great.",
    "The [pizza|positive|delicious|food] was delicious at noon "
    "but the [pizza|negative|terrible|food] was terrible at night.",
    "Pros: great [screen|positive|great|looks] [keyboard|positive|great|looks] "
    "[speakers|positive|great|looks]",
    "I love the [price|positive|love|price].",
    "Great [food|positive|Great|food]([service|negative|terrible|service] was terrible)",
    "It cost a fortune.{price|negative}",
    "We went there on a Monday.",
]
FILLER = "and then we went there "
_MARK = re.compile(r"\[(.*?)\|(.*?)\|(.*?)\|(.*?)\]|\{(.*?)\|(.*?)\}")


def parse_record(marked):
    text = _MARK.sub(lambda mark: mark[1] or "", marked)
    labels = Annotation([], [], opinions=[], linked=True)
    for mark in _MARK.finditer(marked):
        start = len(_MARK.sub(lambda mark: mark[1] or "", marked[: mark.start()]))
        if mark[1]:
            opinion = (text.index(mark[3]), text.index(mark[3]) + len(mark[3]))
            labels.terms.append(Term(start, start + len(mark[1]), mark[2], 1.0, [opinion], mark[4]))
            labels.mentions.append(CategoryMention(start, start + len(mark[1]), mark[4], mark[2]))
        else:
            labels.mentions.append(CategoryMention(0, len(text), mark[5], mark[6], implicit=True))
    labels.opinions = list_opinions(labels)
    return Record(text, labels)


def make_gold_docs(sentences=SENTENCES):
    return [make_doc(parse_record(sentence)) for sentence in sentences]


def make_backbone(directory, kind="uncased"):
    """`cased` is saved like SpanBERT, with a vocabulary and no tokenizer config."""
    import torch
    import transformers
    from tokenizers import ByteLevelBPETokenizer

    directory.mkdir()
    texts = [parse_record(sentence).text for sentence in SENTENCES] + [FILLER, "looks power product weather"]
    shape = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 128}
    if kind == "roberta":
        tokenizer = ByteLevelBPETokenizer(add_prefix_space=True)
        specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
        tokenizer.train_from_iterator(texts, 500, 1, show_progress=False, special_tokens=specials)
        tokenizer.save_model(str(directory))
        config = transformers.RobertaConfig(vocab_size=tokenizer.get_vocab_size(), type_vocab_size=1, **shape)
    else:
        words = re.findall(r"\w+|\S", " ".join(texts) if kind == "cased" else " ".join(texts).lower())
        vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "[", "]", "mask", *sorted(set(words))]
        (directory / "vocab.txt").write_text("\n".join(vocabulary))
        config = transformers.BertConfig(vocab_size=len(vocabulary), initializer_range=0.08, **shape)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(directory)
    return str(directory)


def make_pipeline(factory, backbone, host=None, **options):
    nlp = host or spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "absa.Tokenizer.v1"}}})
    nlp.add_pipe(factory, "absa", config={"model": {"backbone": backbone, "head_rate": 1.0, **options}})
    return nlp


def train_pipeline(nlp, steps, sentences=SENTENCES, long=True):
    """With `long`, each step also has one long sentence, so that every position of a window is learnt."""
    fix_random_seed(0)
    rng, pipe = random.Random(0), nlp.get_pipe("absa")

    def make_examples(marked):
        return [Example(nlp(doc.text, disable=["absa"]), doc) for doc in make_gold_docs(marked)]

    short = make_examples(sentences)
    pipe.initialize(lambda: short, nlp=nlp)
    optimizer = Adam(warmup_linear(3e-3, 10, steps + 20), use_averages=False)
    for _ in range(steps):
        # A later window of a long sentence can start at any word of FILLER.
        prefix = (FILLER * rng.randrange(1, 25)).split(" ", rng.randrange(5))[-1]
        extra = [prefix + rng.choice(["", SENTENCES[3]])] if long else []
        optimizer.step_schedules()
        pipe.update(short + make_examples(extra), sgd=optimizer)
    return nlp


def get_term_polarities(doc):
    return [(aspect.text, aspect.polarity) for aspect in doc._.aspects]


def get_results(doc):
    return [item.to_dict() for item in (*doc._.aspects, *doc._.aspect_categories)]
