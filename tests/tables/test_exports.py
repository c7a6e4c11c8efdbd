"""Exports of surveys, review sites and spreadsheets give their reviews, or an error that names the option."""

import csv
import gzip
import io
import json
from pathlib import Path

import polars
import pytest
import xlsxwriter

from absa_spacy import AbsaError
from absa_spacy.tables.dates import parse_dates
from absa_spacy.tables.options import ReaderOptions
from absa_spacy.tables.ratings import parse_ratings
from absa_spacy.tables.rows import get_cell
from absa_spacy.tables.table import read_lines, read_table
from absa_spacy.tables.text_column import choose_text_columns

FILES = Path(__file__).parent / "files"
SIX_REVIEWS = [
    "The battery life is awful and the case feels cheap.",
    "Great sound, and the fit is very comfortable.",
    "Customer service was rude and the delivery was late.",
    "The screen is bright but the keyboard is mushy.",
    "Lovely pasta, and the café’s staff were friendly.",
    "The app crashes all the time and support never answers.",
]
REVIEWS = [
    "The lid rattles; the handle gets hot, too.",
    'Boils fast, and the "keep warm" mode is handy',
    "Why would you print the scale on the inside?",
    "Crème finish looks smart.\nThe cord is short.",
]
REPLY = "Our team has read this and will contact you within two working days about a replacement, number {}"


def get_texts(table, *names):
    (column,) = choose_text_columns(table, names)
    return [get_cell(row.cells, column) for row in table.rows]


def read_numbered_cells(file, column):
    return enumerate((row.cells[column] for row in read_table(FILES / file).rows), 1)


def make_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def make_xlsx(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        for name, rows in sheets.items():
            worksheet = workbook.add_worksheet(name)
            for index, row in enumerate(rows):
                worksheet.write_row(index, 0, row)
    return file.getvalue()


def add_reviews(header_rows, make_row):
    return [*header_rows, *(make_row(number, text) for number, text in enumerate(REVIEWS, 1))]


def make_records(make_record):
    return add_reviews([], make_record)


@pytest.mark.parametrize(
    "file",
    [
        "qualtrics.csv",
        "qualtrics.xlsx",
        "gforms.csv",
        "tab_delimited.txt",
        "unicode_text.txt",
        "reply.csv",
        "play.json",
        "products.json",
        "products_strs.json",
        "steam.json",
        "places_new.json",
        "places_old_full.json",
        "appstore_rss.json",
        "utf16.csv",
        "cp1252.csv",
        "r.xls",
        "r.xlsm",
    ],
)
def test_a_sample_file_gives_its_reviews(file):
    assert get_texts(read_table(FILES / file)) == SIX_REVIEWS


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("two_sheets.xlsx", SIX_REVIEWS + SIX_REVIEWS[:3]),
        ("nan.json", ["The battery is awful.", "Great sound."]),
        ("mysql.csv", ['The "premium" case is cheap, and the hinge is loose', "Great sound"]),
        (
            "inch.csv",
            ['"Best ever is what they said', "The battery is awful", 'The screen is 15"', "Great sound"],
        ),
        (
            "r.csv.gz",
            [
                "The battery is awful.",
                "The sound is great.",
                "The case feels cheap.",
                "The fit is comfortable.",
            ],
        ),
    ],
)
def test_a_sample_file_gives_its_texts(file, expected):
    assert get_texts(read_table(FILES / file)) == expected


@pytest.mark.parametrize("file", ["nohead_q.csv", "nohead_nostop.csv"])
def test_a_sample_file_without_a_header_needs_the_option(file):
    with pytest.raises(AbsaError, match="--no-header"):
        get_texts(read_table(FILES / file))
    assert get_texts(read_table(FILES / file, ReaderOptions(no_header=True)))[1:] == SIX_REVIEWS[1:]


@pytest.mark.parametrize(
    ("file", "order", "expected"),
    [
        ("dates_yymmdd.csv", "ymd", "2024-02-13 2024-03-05 2024-04-20 2024-05-01"),
        ("dates_german.csv", None, "2024-03-03 2024-05-15 2024-10-20 2024-12-24"),
        ("dates_french.csv", None, "2024-02-03 2024-05-15 2024-07-20 2024-12-24"),
        ("dates_gforms.csv", None, "2025-01-01 2025-01-02 2025-01-03 2025-01-04"),
    ],
)
def test_a_sample_file_gives_its_dates(file, order, expected):
    assert (
        " ".join(parse_dates(read_numbered_cells(file, "date"), "date", order).values.astype(str)) == expected
    )


def test_ambiguous_sample_columns_are_errors():
    with pytest.raises(AbsaError, match="--date-order ymd"):
        parse_dates(read_numbered_cells("dates_yymmdd.csv", "date"), "date")
    with pytest.raises(AbsaError, match="mixes scales"):
        parse_ratings(read_numbered_cells("ratings_mixed.csv", "rating"), "rating")


def test_a_repeated_review_keeps_each_product():
    assert [cell for _, cell in read_numbered_cells("repeats.csv", "product")] == ["A", "B", "C", "A"]


QUESTION = "What should we improve?"
# Each export's rows, and the name of its column of reviews.
GRIDS = {
    "surveymonkey": (
        add_reviews(
            [
                [
                    "Respondent ID",
                    "Collector ID",
                    "Start Date",
                    "Where do you use it?",
                    "",
                    "",
                    "Overall",
                    QUESTION,
                ],
                ["", "", "", "Home", "Office", "Other (please specify)", "Response", "Open-Ended Response"],
            ],
            lambda n, text: [
                1140 + n,
                77,
                "03/01/2025 10:00:00 AM",
                "Home",
                "",
                "",
                "Neither good nor bad",
                text,
            ],
        ),
        QUESTION,
    ),
    "surveymonkey-without-ids": (
        add_reviews([["Overall", QUESTION], ["Response", "Open-Ended Response"]], lambda n, text: [n, text]),
        QUESTION,
    ),
    "qualtrics-legacy": (
        add_reviews(
            [["V1", "V8", "Q1", "Q2"], ["ResponseID", "StartDate", "Score", "Your thoughts"]],
            lambda n, text: [f"R_{n}", "2025-03-01 10:00:00", n, text],
        ),
        "Your thoughts",
    ),
    "qualtrics-renamed-questions": (
        add_reviews(
            [["ResponseId", "nps", "why"], ["Response ID", "Likelihood to recommend", QUESTION]],
            lambda n, text: [f"R_{n}", n, text],
        ),
        QUESTION,
    ),
    "qualtrics-one-question": (
        add_reviews([["Q7"], [QUESTION], ['{"ImportId":"QID7_TEXT"}']], lambda n, text: [text]),
        QUESTION,
    ),
    "google-forms": (
        add_reviews(
            [["Timestamp", "The kettle is easy to clean.", "Anything else we should know."]],
            lambda n, text: [f"3/{n}/2025 9:00:00", "Strongly agree", text],
        ),
        "Anything else we should know.",
    ),
    "microsoft-forms": (
        add_reviews(
            [["ID", "Start time", "Email", "Name", QUESTION]],
            lambda n, text: [n, "3/1/25 9:00:00", "anonymous", "", text],
        ),
        QUESTION,
    ),
    "typeform": (
        add_reviews(
            [["#", QUESTION, "Submit Date (UTC)"]], lambda n, text: [f"x{n}k", text, "2025-03-01 09:00:00"]
        ),
        QUESTION,
    ),
    "play-console": (
        add_reviews(
            [["Package Name", "Star Rating", "Review Title", "Review Text", "Developer Reply Text"]],
            lambda n, text: ["com.example.kettle", n, "", text, REPLY.format(n)],
        ),
        "Review Text",
    ),
    "shop-with-titles": (
        add_reviews(
            [
                ["Product reviews, March"],
                ["Exported", "2025-04-01"],
                [],
                ["title", "body", "rating", "reply"],
            ],
            lambda n, text: ["My honest opinion", text, n, REPLY.format(n)],
        ),
        "body",
    ),
    "german-header": (
        add_reviews([["Nr", "Kunde", "Meinung"]], lambda n, text: [n, f"K{n}", text]),
        "Meinung",
    ),
    "pandas-index": (add_reviews([["", "text"]], lambda n, text: [n, text]), "text"),
}
SERIALIZERS = {
    "comma.csv": make_csv,
    "semicolon.csv": lambda rows: make_csv(rows, delimiter=";", lineterminator="\n").encode("cp1252"),
    "quoted.csv.gz": lambda rows: gzip.compress(
        make_csv(rows, delimiter="|", quoting=csv.QUOTE_ALL).encode()
    ),
    "unicode.tsv": lambda rows: make_csv(rows, delimiter="\t").encode("utf-16"),
    "excel.txt": lambda rows: make_csv(rows, delimiter="\t"),
    "excel.xlsx": lambda rows: make_xlsx(Sheet=rows),
}


@pytest.mark.parametrize("file", SERIALIZERS)
@pytest.mark.parametrize("export", GRIDS)
def test_a_grid_export_gives_its_reviews(read_content, export, file):
    rows, column = GRIDS[export]
    table = read_content(file, SERIALIZERS[file](rows))
    assert choose_text_columns(table) == [column]
    assert get_texts(table) == REVIEWS


def test_survey_columns_are_named_by_question_and_option(read_content):
    columns = list(read_content("a.csv", make_csv(GRIDS["surveymonkey"][0])).columns)
    assert columns[3:5] == ["Where do you use it? - Home", "Where do you use it? - Office"]
    assert get_texts(read_table(FILES / "qualtrics.csv"), "Q2") == SIX_REVIEWS


DOCUMENTS = {
    "yelp": {
        "total": 4,
        "possible_languages": ["en"],
        "reviews": make_records(lambda n, text: {"text": text, "user": {"name": "Jo Ann Lee"}}),
    },
    "trustpilot": {
        "links": [{"href": "https://example.com", "rel": "next"}],
        "reviews": make_records(
            lambda n, text: {
                "title": "My honest opinion",
                "text": text,
                "companyReply": {"text": REPLY.format(n)},
            }
        ),
    },
    "business-profile": {
        "reviews": make_records(
            lambda n, text: {
                "starRating": "FOUR",
                "comment": text,
                "reviewReply": {"comment": REPLY.format(n)},
            }
        )
    },
    "app-store-connect": {
        "data": make_records(lambda n, text: {"attributes": {"title": "Hm", "body": text}})
    },
    "tripadvisor": {
        "data": make_records(lambda n, text: {"text": text, "owner_response": {"text": REPLY.format(n)}})
    },
    "bazaarvoice": {
        "Results": make_records(lambda n, text: {"ReviewText": text, "Photos": []}),
        "Errors": [],
    },
    "graphql": {
        "data": {
            "product": {
                "description": REPLY,
                "reviews": {
                    "edges": make_records(lambda n, text: {"cursor": "abc", "node": {"content": text}})
                },
            }
        }
    },
    "elasticsearch": {
        "hits": {"hits": make_records(lambda n, text: {"_id": n, "_source": {"review": text}})}
    },
    "youtube": {
        "items": make_records(
            lambda n, text: {
                "snippet": {
                    "topLevelComment": {
                        "snippet": {
                            "textDisplay": text,
                            "textOriginal": text,
                            "authorDisplayName": "Jo Ann Lee",
                        }
                    }
                }
            }
        )
    },
    "schema-org": {"description": REPLY, "review": make_records(lambda n, text: {"reviewBody": text})},
    "firebase": {"reviews": dict(make_records(lambda n, text: (f"-Nx{n}", {"comment": text})))},
    "pages": make_records(lambda n, text: {"page": n, "data": [{"text": text}]}),
    "shops": {
        "shops": make_records(lambda n, text: {"about": REPLY, "products": [{"reviews": [{"body": text}]}]})
    },
    "sheets-api": {"range": "A1:B5", "values": add_reviews([["id", "review"]], lambda n, text: [n, text])},
    "by-product": {"Kettle": [{"text": text} for text in REVIEWS]},
}


@pytest.mark.parametrize("export", DOCUMENTS)
def test_a_json_export_gives_its_reviews(read_content, export):
    assert get_texts(read_content("a.json", json.dumps(DOCUMENTS[export], indent=1))) == REVIEWS


def test_nested_reviews_keep_their_parent_fields_in_jsonl_and_parquet(read_content, tmp_path):
    products = [{"id": "A", "reviews": [{"id": 1, "text": text} for text in REVIEWS]}]
    expected = [{"id": 1, "text": text, "parent_id": "A"} for text in REVIEWS]
    polars.DataFrame(products).write_parquet(tmp_path / "a.parquet")
    for table in read_content("a.jsonl", json.dumps(products[0])), read_table(tmp_path / "a.parquet"):
        assert [row.cells for row in table.rows] == expected


@pytest.mark.parametrize(
    ("document", "path"),
    [
        ({"new": [{"text": text} for text in REVIEWS], "old": [{"text": SIX_REVIEWS[0]}]}, "new"),
        ([{"title": "A post", "comments": [{"text": text} for text in REVIEWS]}], "comments"),
        ({"posts": [{"text": REPLY, "comments": [{"text": text} for text in REVIEWS]}]}, "posts.comments"),
        ([{"product": "Kettle", "opinions": REVIEWS}], "opinions"),
        ([{"about": REPLY * 3, "quotes": REVIEWS}], "quotes"),
        ([{"text": REPLY * 3, "reviews": REVIEWS}], "reviews"),
    ],
)
def test_an_option_chooses_the_list(read_content, document, path):
    with pytest.raises(AbsaError, match="--records-path"):
        get_texts(read_content("a.json", json.dumps(document)))
    with pytest.raises(AbsaError, match=f"no list at --records-path 'other'.*'{path.split('.')[0]}'"):
        read_content("a.json", json.dumps(document), records_path="other")
    assert get_texts(read_content("a.json", json.dumps(document), records_path=path)) == REVIEWS


@pytest.mark.parametrize(("fields", "path"), [({"reviews": []}, None), ({}, "reviews")])
def test_reviews_are_found_after_many_products_without_any(read_content, fields, path):
    products = [*[{"about": REPLY} | fields] * 250, {"reviews": [{"text": text} for text in REVIEWS]}]
    assert get_texts(read_content("a.json", json.dumps(products), records_path=path)) == REVIEWS


def test_a_wildcard_reads_sibling_lists(read_content):
    content = json.dumps({"data": {"Kettle": REVIEWS[:1], "Toaster": REVIEWS[1:]}})
    with pytest.raises(AbsaError, match=r"'data\.\*'"):
        read_content("a.json", content)
    table = read_content("a.json", content, records_path="data.*")
    assert get_texts(table) == REVIEWS and table.rows[-1].cells["list"] == "Toaster"


@pytest.mark.parametrize(
    ("content", "row_count", "message"),
    [
        ('review,stars\n"Best ever,5\nToo loud,\nOnly 15",3\n', 1, "joins lines 2 to 4"),
        ('review,stars\n"Best ever,5\nToo loud,2\nOnly 15",3\n', 3, "quote on line 2"),
        ('name,review\nAnn,"Best ever\nBo,Only 15"\n', 1, "joins lines 2 to 3"),
        ('review\n"Best ever\nOnly 15"\n', 1, "joins lines 2 to 3"),
        ('id,review\n1,"It cost\n1,000 dollars"\n', 1, "joins lines 2 to 3"),
        ('stars,review\n5,"Pros:\n1,5 litres\n2,2 kW"\n', 1, "joins lines 2 to 4"),
        ('name\treview\nAnn\t"Pros\nCons:\tloud"\n', 1, "joins lines 2 to 3"),
        ('id\ttext\n1\t"Best ever\n2\tSo they say"\n', 2, "quote on line 2"),
        ('id,review\n1,"Cheap,\nbut loud, too"\n', 1, ""),
        ('id,review\n1,"Cheap\nbut loud,too"\n', 1, ""),
    ],
)
def test_a_quote_that_joins_whole_rows_is_reported(read_content, reader_log, content, row_count, message):
    assert len(read_content("a.csv", content).rows) == row_count
    assert message in reader_log.text and bool(message) == bool(reader_log.text)


def test_a_nested_field_is_named_with_dots():
    table = read_table(FILES / "appstore_rss.json")
    assert get_texts(table, "Title.Label") == ["My title"] * 6
    with pytest.raises(AbsaError, match=r"'content\.label'"):
        get_texts(table, "content")


def test_a_dotted_name_reaches_into_a_cell_of_json(read_content):
    rows = add_reviews([["id", "content"]], lambda n, text: [n, json.dumps({"label": text})])
    assert get_texts(read_content("a.csv", make_csv(rows)), "content.label") == REVIEWS


def test_a_long_json_list_is_read_across_blocks(read_content):
    records = [{"text": "é" * (number % 900), "score": number + 0.125} for number in range(2500)]
    table = read_content("a.json", json.dumps({"reviews": records}))
    assert [row.cells for row in table.rows] == records


def test_sheets_are_chosen_by_content_or_by_option(read_content, reader_log):
    reviews = add_reviews([["id", "review"]], lambda n, text: [n, text])
    orders = [["order", "price"], *([number, 20] for number in range(9))]
    content = make_xlsx(Orders=orders, Reviews=reviews, Old=[["comment"], ["Too loud"]])
    assert get_texts(read_content("a.xlsx", content)) == REVIEWS
    assert "and not 'Orders', 'Old'" in reader_log.text
    for sheet in "old", "3":
        assert get_texts(read_content("a.xlsx", content, sheet=sheet)) == ["Too loud"]
    with pytest.raises(AbsaError, match=r"no sheet 'New'.*'Orders', 'Reviews', 'Old'"):
        read_content("a.xlsx", content, sheet="New")
    with pytest.raises(AbsaError, match="--sheet from 'Catalog', 'Reviews'"):
        get_texts(
            read_content("a.xlsx", make_xlsx(Catalog=[["sku", "about"], *[[1, REPLY]] * 9], Reviews=reviews))
        )


def test_a_sheet_is_chosen_neither_by_its_name_nor_when_blank(read_content):
    reviews = add_reviews([[], ["id", "review"]], lambda n, text: [n, text])
    content = make_xlsx(Aspects=[["name"], ["lid"]], Summary=[["total"]], Data=reviews, Blank=[[" "]] * 9)
    for options in {}, {"header_row": 2}:
        assert get_texts(read_content("a.xlsx", content, **options)) == REVIEWS
    with pytest.raises(AbsaError, match="no rows"):
        read_content("a.xlsx", make_xlsx(Blank=[[" "]]))


def test_ods_is_read():
    assert get_texts(read_table(FILES / "reviews.ods")) == SIX_REVIEWS


@pytest.mark.parametrize("file", ["a.csv", "a.xlsx"])
def test_options_give_the_header(read_content, file):
    serialize = make_csv if file == "a.csv" else lambda rows: make_xlsx(Sheet=rows)
    rows = add_reviews([[], ["id", "comment"], ["wer", "was"]], lambda n, text: [f"K{n}", text])
    assert get_texts(read_content(file, serialize(rows), header_row=3), "was") == REVIEWS
    assert get_texts(read_content(file, serialize(rows[3:]), no_header=True), "column_2") == REVIEWS
    with pytest.raises(AbsaError, match="nothing in row 30"):
        read_content(file, serialize(rows), header_row=30)


def test_an_option_gives_the_delimiter(read_content):
    content = make_csv(add_reviews([["id", "review"]], lambda n, text: [n, text]), delimiter="~")
    with pytest.raises(AbsaError, match="--delimiter"):
        get_texts(read_content("a.csv", content))
    assert get_texts(read_content("a.txt", content, delimiter="~")) == REVIEWS


@pytest.mark.parametrize(
    "options",
    [
        {"delimiter": "ab"},
        {"header_row": 0},
        {"header_row": 1, "no_header": True},
        {"encoding": "x"},
        {"sheet": "1"},
    ],
)
def test_an_invalid_option_is_named(read_content, options):
    with pytest.raises(AbsaError, match="--" + next(iter(options)).replace("_", "-")):
        read_content("a.csv", "id,review\n1,Good\n", **options)


@pytest.mark.parametrize(
    "lines",
    [
        ["Good price, fast delivery", "Bad content, poor sound"],
        ["Fine", "Are you joking?, Do you test these?", "Bad, loud", "Slow, hot"],
        ["Great sound\t1", "The case is weak\t0"],
        ['"Premium" it is not', '"Never closed', "Fine"],
        ["a," * 20_000],
    ],
)
def test_lines_of_prose_are_no_table(lines):
    assert get_texts(read_lines(io.BytesIO("\n".join(lines).encode()), "standard input")) == lines


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_encoding_is_detected_from_a_late_character(read_content, encoding):
    content = "id,review\n0,Null\0\n" + f"1,{REPLY.replace(',', '')}\n" * 2500 + "2,It’s fine\n"
    assert read_content("a.csv", content.encode(encoding)).rows[-1].cells["review"] == "It’s fine"
