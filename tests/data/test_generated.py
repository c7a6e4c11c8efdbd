from pathlib import Path

from absa_spacy.data.framed import fill_frames
from absa_spacy.data.generated import generate_records
from absa_spacy.data.generated_words import DOMAINS
from absa_spacy.data.written import read_written_records

DATA = Path(__file__).parents[2] / "data"


def test_labels_point_at_their_words():
    terms = {topic.category: topic.terms for domain in DOMAINS for topic in domain}
    for record in generate_records(300):
        assert record.annotation.mentions
        for term in record.annotation.terms:
            assert record.text[term.start : term.end].lower() in terms[term.category]
            assert all(
                record.text[start:end] == record.text[start:end].strip() for start, end in term.opinions
            )


def test_the_same_seed_gives_the_same_sentences():
    assert generate_records(20) == generate_records(20) != generate_records(20, seed=1)


def test_frames_are_filled_with_the_sources_terms_and_keep_no_markup():
    sources = read_written_records(DATA / "written/hotels.txt")
    known = {r.text[term.start : term.end].lower() for r in sources for term in r.annotation.terms}
    for record in fill_frames(DATA / "frames.txt", sources, 1000):
        terms = {record.text[term.start : term.end].lower() for term in record.annotation.terms}
        assert terms and terms <= known
        assert not any(mark in record.text for mark in ("<", ">", "|", "[", "GOOD", "BAD"))
