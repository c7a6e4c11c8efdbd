import json
from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from absa_spacy import AbsaError, storage
from absa_spacy.data.docbins import make_doc
from absa_spacy.data.readers import read_records

quick = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

SEMEVAL14 = """<sentences>
<sentence><text>Crisp\xa0 dumplings, slowservice.</text>
<aspectTerms>
<aspectTerm term="dumplings" polarity="positive" from="7" to="16"/>
<aspectTerm term="service" polarity="conflict" from="22" to="29"/>
</aspectTerms>
<aspectCategories><aspectCategory category="food" polarity="positive"/></aspectCategories>
</sentence>
<sentence><text>We sat down.</text></sentence>
</sentences>"""
SEMEVAL16 = """<Reviews><Review rid="r1"><sentences>
<sentence><text>The soup is rich but dear.</text><Opinions>
<Opinion target="soup" category="FOOD#QUALITY" polarity="positive" from="4" to="8"/>
<Opinion target="soup" category="FOOD#PRICES" polarity="negative" from="4" to="8"/>
<Opinion target="NULL" category="RESTAURANT#GENERAL" polarity="neutral" from="2" to="5"/>
</Opinions></sentence>
<sentence OutOfScope="TRUE"><text>Next door is better.</text></sentence>
</sentences></Review></Reviews>"""
REVIEWS = """<Reviews><Review rid="r1"><sentences>
<sentence><text>Rich soup.</text><Opinions/></sentence><sentence><text>Cold soup.</text></sentence>
</sentences><Opinions><Opinion category="FOOD#QUALITY" polarity="conflict"/></Opinions></Review></Reviews>"""
MEMD_QUAD = {
    "aspect": {"from": 1, "to": 3},
    "opinion": {"from": 4, "to": 6},
    "category": "FAN#GENERAL",
    "sentiment": "NEG",
}
FAN = "The side fan is very loud ."
TRIPLETS = {
    "m3_v1": f"{FAN}####The=O side=T-NEG fan=T-NEG is=O very=O loud=O .=O"
    "####The=O side=O fan=O is=O very=S loud=S .=O",
    "m3_v2": f"{FAN}####[([1, 2], [4, 5], 'NEG')]",
    "dmaste": f"{FAN}####[([1, 2], [4, 5], 'NEG')]####Electronics",
    "acos": f"{FAN}\t1,3 FAN#GENERAL 0 4,6",
    "asqp": f"{FAN}####[['side fan', 'FAN#GENERAL', 'negative', 'very loud']]",
    "memd": json.dumps([{"raw_words": FAN, "quadruples": [MEMD_QUAD]}], indent=1),
}


def list_terms(doc):
    return [
        (doc.text[term.start : term.end], term.polarity, [doc.text[a:b] for a, b in term.opinions])
        for term in storage.read(doc).terms
    ]


def list_mentions(doc):
    return [
        (doc.text[m.start : m.end], m.category, m.polarity, m.implicit) for m in storage.read(doc).mentions
    ]


def test_semeval14_splits_a_token_to_keep_a_term(parse_docs):
    doc, plain = parse_docs(SEMEVAL14)
    assert doc.text == "Crisp\xa0 dumplings, slowservice."
    assert [span.text for span in doc.spans["aspects"]] == ["dumplings", "service"]
    assert list_terms(doc) == [("dumplings", "positive", []), ("service", "conflict", [])]
    assert list_mentions(doc) == [(doc.text, "food", "positive", True)]
    gold = storage.read(plain)
    assert (gold.terms, gold.mentions, gold.opinions, gold.scope) == ([], [], None, "features")


def test_semeval16_merges_terms_and_leaves_out_of_scope_unlabelled(parse_docs):
    doc, out_of_scope = parse_docs(SEMEVAL16)
    assert list_terms(doc) == [("soup", "conflict", [])]
    assert list_mentions(doc) == [
        ("soup", "FOOD#QUALITY", "positive", False),
        ("soup", "FOOD#PRICES", "negative", False),
        (doc.text, "RESTAURANT#GENERAL", "neutral", True),
    ]
    gold = storage.read(out_of_scope)
    assert (gold.terms, gold.mentions, gold.review, gold.scope) == (None, None, "r1", "all")


def test_review_level_opinions_give_one_doc_a_review(parse_docs):
    (doc,) = parse_docs(REVIEWS)
    assert list_mentions(doc) == [("Rich soup.\nCold soup.", "FOOD#QUALITY", "conflict", True)]
    assert storage.read(doc).review_level
    assert storage.read(doc).terms is None


@pytest.mark.parametrize("name", TRIPLETS)
@pytest.mark.parametrize("windows", [False, True])
def test_formats_agree(parse_docs, name, windows):
    content = TRIPLETS[name] + "\n\n"
    (doc,) = parse_docs("\ufeff" + content.replace("\n", "\r\n") if windows else content)
    assert doc.text == "The side fan is very loud."
    assert list_terms(doc) == [("side fan", "negative", ["very loud"])]
    gold = storage.read(doc)
    assert gold.linked
    if name in ("acos", "asqp", "memd"):
        assert list_mentions(doc) == [("side fan", "FAN#GENERAL", "negative", False)]
        assert gold.terms[0].category == "FAN#GENERAL"
    else:
        assert gold.mentions is None


def test_m1_uses_the_tagged_tokens(parse_docs):
    (doc,) = parse_docs("#win a = b#####win=T-POS a=T-NEG ==O b=O")
    assert [token.text for token in doc] == ["#win", "a", "=", "b"]
    assert list_terms(doc) == [("#win", "positive", []), ("a", "negative", [])]
    assert storage.read(doc).opinions is None


def test_m2_has_adjacent_terms_and_unlinked_opinions(write):
    write("1 2 1 0\n", "m2/target.txt")
    write("1 1 4 0\n", "m2/target_polarity.txt")
    write("0 0 0 1\n", "m2/opinion.txt")
    sentences = write("green tea cake rocks\n", "m2/sentence.txt")
    for path in (sentences, sentences.parent):
        (doc,) = map(make_doc, read_records(path))
        assert list_terms(doc) == [("green tea", "positive", []), ("cake", "conflict", [])]
        assert ([x.offsets for x in storage.read(doc).opinions], storage.read(doc).linked) == (
            [(15, 20)],
            False,
        )
    write("0 0\n", "m2/opinion.txt")
    with pytest.raises(AbsaError, match=r"line 1: 4 tokens but 2 tags in opinion\.txt"):
        read_records(sentences)


def test_implicit_aspects_keep_their_opinions_and_a_polar_label_wins(parse_docs):
    labels = "[([-1], [0], 'POS'), ([3], [2], 'NEU'), ([3], [4], 'NEG')]"
    (doc,) = parse_docs(f"Lovely , plain lid leaks####{labels}####Home")
    assert list_terms(doc) == [("lid", "negative", ["plain", "leaks"])]
    assert [doc.text[x.start : x.end] for x in storage.read(doc).opinions] == ["Lovely", "plain", "leaks"]


def test_quoted_terms_are_whole_tokens_nearest_their_opinion(parse_docs):
    (doc,) = parse_docs(
        "Tea came first , then tea again , bitter teapot####[['tea', 'x', 'negative', 'bitter']]"
    )
    assert storage.read(doc).terms[0].start == doc.text.index("tea again")


def test_quoted_term_that_is_absent_and_row_without_labels(write):
    absent, empty = read_records(write("Too hot####[['room', 'x', 'negative', 'hot']]\nWe left####[]"))
    assert (absent.annotation.terms, absent.annotation.complete) == ([], False)
    assert absent.counts["term_not_in_text"] == 1
    assert (empty.annotation.terms, empty.annotation.mentions, empty.annotation.opinions) == (None,) * 3


@pytest.mark.parametrize(
    ("tokenised", "typed"),
    [
        ("I did n't , did you ?", "I didn't, did you?"),
        ("didn 't didn ' t ca n ' t it ' s", "didn't didn't can't it's"),
        ('soup ( cold ) and " fresh " fish', 'soup (cold) and "fresh" fish'),
        ("$ 3 . 50 or 20 % - fine", "$3.50 or 20% - fine"),
    ],
)
def test_tokenised_text_reads_as_typed(parse_docs, tokenised, typed):
    (doc,) = parse_docs(f"{tokenised}####[([0], [1], 'POS')]")
    assert doc.text == typed
    assert [token.text for token in doc] == tokenised.split()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TRIPLETS["m3_v2"] + "\nOk####[([7], [0], 'POS')]", "line 2: tokens 7 to 7"),
        (TRIPLETS["m3_v2"] + "\n\nOk####[([0], [0], 'GOOD')]", "line 3: the polarity 'GOOD'"),
        (TRIPLETS["m3_v2"] + "\nOk####[([0], [0]", "line 2: the labels"),
        (TRIPLETS["asqp"] + "\nOk####[['a', 'b']]", "line 2: .* 4 items"),
        (TRIPLETS["acos"] + "\nno labels", "line 2: no tab"),
        (TRIPLETS["memd"].replace('"sentiment"', '"mood"'), "item 1: 'sentiment' is missing"),
        (TRIPLETS["memd"][:60], r"line \d: invalid JSON"),
        ("Ok####Ok=O\nOk####Ok=X", "line 2: 'Ok=X'"),
        (SEMEVAL14.replace('from="7"', 'from="9"'), "line 4: characters 9 to 16"),
        (SEMEVAL14.replace("</aspectTerms>", ""), "line 8: invalid XML"),
        ("Ok####Ok=O\ncafé####café=O".encode("latin-1"), "line 2: not UTF-8"),
        ("Just a review.", "--format"),
        ("\n", "no texts"),
    ],
)
def test_bad_input_is_named(write, content, message):
    with pytest.raises(AbsaError, match=rf"input\.txt.*{message}"):
        read_records(write(content))


@quick
@given(text=st.text("ab .,!'<&\xa0😀", min_size=1, max_size=30), data=st.data())
def test_no_gold_span_is_lost(parse_docs, text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    if term := text[start:end].strip():
        label = f'<aspectTerm term={quoteattr(term)} polarity="neutral" from="{start}" to="{end}"/>'
        (doc,) = parse_docs(f"<sentences><sentence><text>{escape(text)}</text>{label}</sentence></sentences>")
        assert doc.text == text
        assert [span.text for span in doc.spans["aspects"]] == [term]


@quick
@given(st.lists(st.sampled_from(["ca", "n", "'", "t", '"', "(", ")", ".", "3", "$", "``", "-a"]), min_size=1))
def test_a_sets_tokens_are_kept(parse_docs, words):
    (doc,) = parse_docs(f"{' '.join(words)}####[([0], [0], 'POS')]")
    assert [token.text for token in doc] == words


@quick
@given(content=st.sampled_from([*TRIPLETS.values(), SEMEVAL14, SEMEVAL16]), data=st.data())
def test_damaged_files_are_read_or_refused(parse_docs, content, data):
    at = data.draw(st.integers(0, len(content) - 1))
    try:
        parse_docs(
            content[:at] + data.draw(st.sampled_from(["", "9", "-", "[", " ", "\n"])) + content[at + 1 :]
        )
    except AbsaError as error:
        assert "input.txt" in str(error)
