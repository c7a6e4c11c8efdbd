"""The column of reviews is found where that is evident, and never guessed where it is not."""

import pytest

from absa_spacy import AbsaError
from absa_spacy.tables.table import read_table
from absa_spacy.tables.text_column import choose_text_columns

LONG = "The sound is rich and the case feels solid but the battery is gone after two hours"


@pytest.fixture
def choose_columns(read_content):
    return lambda content, *names: choose_text_columns(read_content("a.csv", content), names)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("stars,Review Text,product\n5,Meh.,Red kettle\n", "Review Text"),
        (f"feedback,verified_reviews\n1,{LONG}\n", "verified_reviews"),
        (f"review,What did you think?\nyes,{LONG}\n", "What did you think?"),
        (f"title,story,link\nNot bad at all,{LONG},https://example.com/a/very/long/address\n", "story"),
        ("id,comment,product\n1,,Kettle\n", "comment"),
        (f"Review Comment,Response\n{LONG},Thank you for this\n", "Review Comment"),
        (f"review,about\nIt works well,{LONG}\n", "review"),
        (f"id,review,response_details\n1,{LONG},{LONG}\n", "review"),
        ("answers\nGood\n", "answers"),
        (f"score,Reason for score\n3,{LONG}\n", "Reason for score"),
        ("id,review\n1,Thank you for your help\n2,Thanks for your patience\n", "review"),
        (f"id,story,Owner response\n1,Far too loud,{LONG}\n", "story"),
        (f"id,said,reply_text\n1,Far too loud,{LONG}\n", "said"),
        (f"author name,product description,said\nAnn Marie Smith,{LONG},Far too loud\n", "said"),
        (f"Question,Response\nWhat did you like most?,{LONG}\n", "Response"),
        ("id,What did you think?\n1,Good\n2,Too loud\n", "What did you think?"),
        (
            "id,said,Message\n"
            + "".join(f"{n},Far too loud {n},Thanks for your review {n}\n" for n in range(3)),
            "said",
        ),
    ],
)
def test_an_evident_column_is_taken(choose_columns, content, expected):
    assert choose_columns(content) == [expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"id,pros,cons\n1,{LONG},{LONG}\n", "--text-column from 'pros', 'cons'"),
        (
            "said,Comments\nGood,Sent a new unit\n" + "".join(f"{LONG} {n},\n" for n in range(5)),
            "not evident",
        ),
        ("id,product\n1,Kettle\n", "not evident"),
        ("id,From\n1,Ann Marie Smith\n", "not evident"),
        (f"id,said,Response\n1,Too loud,{LONG}\n", "not evident"),
        (f"id,Customer,Response\n1,{LONG},{LONG}\n", "not evident"),
        (f"id,review,about\n1,Too loud,{LONG}\n", "not evident"),
        (f"id,review,message\n1,Far too loud,{LONG}\n", "not evident"),
        ("id,author\n1,Ann Marie Smith\n", "not evident"),
        (f"id,said,Response\n1,Far too loud,{LONG}\n", "from 'Response', 'said'"),
        (f"id,What did you like?,Comments\n1,{LONG},{LONG}\n", "not evident"),
        (f"id,text,text\n1,{LONG},{LONG} again\n", "not evident"),
        (f"Ann,Great product\nBob,{LONG}\n", "--no-header"),
        (f"Customer,{LONG}\nBob,{LONG}\n", "--no-header"),
        (f"Would you believe this battery?\n{LONG}\n", "--no-header"),
        (f"Five Stars\n{LONG}\n", "--no-header"),
        (f"5,{LONG}\n4,{LONG}\n", "--no-header"),
        (f"Email,Product,{LONG}\nEmail,Service,{LONG}\nChat,Product,Bad\n", "--no-header"),
        (f"1,Email,Product,{LONG}\n2,Phone,Service,{LONG}\n", "--no-header"),
        (f"Ann,not rated,{LONG}\nBo,4,{LONG}\nCy,5,Bad\n", "--no-header"),
        (f'"March 3, 2024",{LONG}\n2024-03-04,{LONG}\n', "--no-header"),
        (f"A12,Good\n13,{LONG}\n14,Bad\n", "--no-header"),
        ("The sound is rich.\nThe case is weak.\n", "--no-header"),
    ],
)
def test_an_ambiguous_column_is_an_error_that_names_the_option(choose_columns, content, message):
    with pytest.raises(AbsaError, match=message):
        choose_columns(content)


def test_named_columns_match_in_any_case(choose_columns):
    assert choose_columns("Title,Body\na,b\n", "body", "TITLE") == ["Body", "Title"]
    with pytest.raises(AbsaError, match=r"no column 'text'\. Its columns are 'Title', 'Body'"):
        choose_columns("Title,Body\na,b\n", "text")


def test_a_file_without_the_column_is_not_taken_for_empty_reviews(tmp_path):
    (tmp_path / "a.csv").write_text(f"id,review\n1,{LONG}\n")
    (tmp_path / "b.csv").write_text("id,answer\n2,Good\n")
    with pytest.raises(AbsaError, match=r"b\.csv has no column 'review'"):
        choose_text_columns(read_table(tmp_path))
