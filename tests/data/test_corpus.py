import pytest

from absa_spacy import AbsaError, storage
from absa_spacy.data.catalog import DATASETS, build_corpus
from absa_spacy.data.docbins import load_docs, save_docs
from absa_spacy.data.pool import MEMBERS, PROTECTED, build_pool
from absa_spacy.data.splits import is_dev_text

SENTENCES = [f"Dish {number} was fine ." for number in range(100)]
TRAIN = [text for text in SENTENCES if not is_dev_text(text)]
DEV = [text for text in SENTENCES if is_dev_text(text)]


def make_reviews_xml(review_level):
    opinions = '<Opinions><Opinion category="FOOD#QUALITY" polarity="positive"/></Opinions>'
    inner, outer = ("", opinions) if review_level else (opinions, "")
    sentence = f"<sentence><text>Fine.</text>{inner}</sentence>"
    reviews = (f'<Review rid="{n}"><sentences>{sentence * 2}</sentences>{outer}</Review>' for n in range(40))
    return f"<Reviews>{''.join(reviews)}</Reviews>"


def test_dev_is_split_off_by_text(write, tmp_path):
    for file in DATASETS["oats/hotels"].files.values():
        write("".join(f"{text.upper()}####[]\n" for text in SENTENCES), file)
    assert build_corpus("oats/hotels", tmp_path, tmp_path) == {
        "train": len(TRAIN),
        "dev": len(DEV),
        "test": 100,
    }
    dev = load_docs(tmp_path / "oats/hotels/dev.spacy")
    assert 5 <= len(dev) <= 15
    assert [doc[1].text for doc in dev] == [text.split()[1] for text in DEV]
    assert storage.read(dev[0]).source == "oats/hotels"


def test_semeval16_dev_is_whole_reviews(write, tmp_path):
    name = "semeval16/laptops"
    for split, file in DATASETS[name].files.items():
        write(make_reviews_xml(split.startswith("reviews")), file)
    reviews = {
        split: {storage.read(doc).review for doc in load_docs(tmp_path / name / f"{split}.spacy")}
        for split in build_corpus(name, tmp_path, tmp_path)
    }
    assert reviews.keys() == {"train", "dev", "test", "reviews_dev", "reviews_test"}
    assert reviews["dev"] == reviews["reviews_dev"] != set()
    assert reviews["dev"].isdisjoint(reviews["train"])


def test_an_unknown_set_lists_the_known_ones(tmp_path):
    with pytest.raises(AbsaError, match="semeval14/laptops"):
        build_corpus("laptops", tmp_path, tmp_path)


@pytest.fixture
def make_pool(tmp_path, parse_docs):
    """Builds the pool from a corpus that is empty but for the given rows, and returns its reader."""

    def make_pool(rows):
        save_docs([], empty_path := tmp_path / "empty.spacy")
        for name in PROTECTED:
            (tmp_path / name).mkdir(parents=True, exist_ok=True)
            empty_path.copy(tmp_path / name / "test.spacy")
        for file, lines in rows.items():
            labelled = (line if "####" in line else f"{line}####[([0], [1], 'POS')]" for line in lines)
            save_docs(parse_docs("\n".join(labelled)), tmp_path / f"{file}.spacy")
        leak_filter = build_pool(tmp_path)
        held_out_paths = [
            *tmp_path.glob("pool/dev/*"),
            *(tmp_path / f"{file}.spacy" for file in rows if "test" in file),
        ]
        assert all(leak_filter.leaks(doc.text) for path in held_out_paths for doc in load_docs(path))
        return lambda file: load_docs(tmp_path / "pool" / f"{file}.spacy")

    return make_pool


def join_tokens(docs):
    return [" ".join(token.text for token in doc) for doc in docs]


def test_pool_keeps_tests_and_dev_out_of_train(make_pool, caplog):
    caplog.set_level("INFO", "absa_spacy")
    pool = make_pool(
        {
            "m2/res14/test": [TRAIN[0].lower()],
            "semeval14/restaurants/train": TRAIN[:2],
            "semeval14/restaurants/dev": DEV[:1],
            "memd/hotel/dev": TRAIN[:3],
            "mams/atsa/train": [DEV[0], *TRAIN[:4]],
            "oats/hotels/train": ["Hot tea####[['tea', 'x', 'positive', 'Hot']]", "We left####[]"],
        }
    )
    assert join_tokens(pool("train/semeval14-restaurants")) == [TRAIN[1]]
    assert join_tokens(pool("dev/memd-hotel")) == [TRAIN[2]]
    assert join_tokens(pool("train/mams-atsa")) == [TRAIN[1], TRAIN[3]]
    assert join_tokens(pool("train/oats-hotels")) == ["Hot tea"]
    assert "mams/atsa train: kept 2, dropped 3 leaked" in caplog.text


def test_pool_splits_derived_sets_again(make_pool):
    pool = make_pool({"m3_v2/16res/train": DEV[:1], "m3_v2/16res/dev": TRAIN[:1]})
    assert (join_tokens(pool("train/m3_v2-16res")), join_tokens(pool("dev/m3_v2-16res"))) == (
        TRAIN[:1],
        DEV[:1],
    )
    gold = storage.read(pool("train/m3_v2-16res")[0])
    assert (gold.complete, gold.scope, gold.linked) == (False, "features", True)


def test_pool_cuts_a_short_test_sentence_with_its_labels(make_pool):
    review = "Great value ! The kettle boils quickly and quietly .####[([1], [0], 'POS'), ([4], [6], 'POS')]"
    pool = make_pool({"dmaste/pet/test": ["Great value ."], "dmaste/home/train": [review]})
    (doc,) = pool("train/dmaste-home")
    gold = storage.read(doc)
    assert doc.text == "The kettle boils quickly and quietly."
    assert [span.text for span in doc.spans["aspects"]] == ["kettle"]
    assert [opinion.offsets for opinion in gold.opinions] == gold.terms[0].opinions == [(17, 24)]


def test_unseen_domains_are_protected_and_never_pooled():
    unseen = {"dmaste/grocery", "dmaste/pet", "dmaste/toy", "oats/coursera"}
    assert unseen <= set(PROTECTED) - set(MEMBERS)
