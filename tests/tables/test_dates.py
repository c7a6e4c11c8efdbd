"""A date is read correctly or counted as unreadable, and an ambiguous order is an error."""

from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from absa_spacy import AbsaError
from absa_spacy.tables.dates import parse_dates


def parse_cells(cells, order=None):
    return parse_dates(enumerate(cells, 1), "date", order)


def format_days(column):
    return column.values.astype(str).tolist()


FEBRUARY_13 = [
    "2024-02-13", "2024/2/13", "2024-02-13T23:30:00Z", "2024-02-13T00:30:00.123+09:00",
    "2024-02-13 09:30:00 UTC", "2024-02-13 09:30:00 -0800", "2024-02-13 09:30:00+00",
    "2024/02/13 10:00:00 AM GMT+1", "2024/02/13 1:00:00 PM EST", "2024/02/13 1:00:00 p.m. CET",
    "13-Feb-24", "13FEB2024", "February 13, 2024", "Feb. 13th, 2024 at 3 PM", "13th of February 2024",
    "Tuesday, February 13, 2024 3:04 PM", "Reviewed on 13 February 2024",
    "Reviewed in the United States on February 13, 2024", "Date of experience: February 13, 2024",
    "Posted 13 Feb 2024", "13/02/2024", "2/13/2024 9:05", "13.2.24", "13. 2. 2024",
    "13.02.2024, 09:30 Uhr", "13.02.2024 09.30", "Tue 13/02/2024", "09:30 13/02/2024",
    "Tue Feb 13 20:19:24 +0000 2024", "Tue, 13 Feb 2024 20:19:24 GMT",
    "Tue Feb 13 2024 20:19:24 GMT+0100 (Central European Standard Time)", "13 février 2024",
    "13 févr. 2024 à 9h30", "13. Februar 2024", "13 de febrero de 2024", "13 febbraio 2024",
    "2024年2月13日", "20240213", "45335", "45335,5", "1707825600", "1707825600000", "1707825600.5",
    "02 13, 2024", "2024 Feb 13", "'2024-02-13", "20240213.0",
]  # fmt: skip


@pytest.mark.parametrize("cell", [*FEBRUARY_13, 45335, datetime(2024, 2, 13, 9)])
def test_a_date_is_read(cell):
    assert format_days(parse_cells([cell])) == ["2024-02-13"]


@pytest.mark.parametrize(
    "text",
    ["3 lutego 2024", "2 weeks ago", "March 3", "2024", "Q1 2024", "31/02/2024", "10:30", "order 12 of 2024",
     "May 3 to 5 2024", "3 2024", "v1.2.24", "Feb-24", "n/a"],
)  # fmt: skip
def test_other_text_is_counted_as_unreadable(text):
    column = parse_cells(["2024-02-13", text, None])
    assert format_days(column) == ["2024-02-13", "NaT", "NaT"]
    assert f"1 blank; 1 unreadable, such as {text!r} in row 2" in column.warning


@pytest.mark.parametrize(
    ("cells", "order", "expected"),
    [
        (["01/02/2024", "13/02/2024"], None, "2024-02-01"),
        (["01/02/24", "02/13/24"], None, "2024-01-02"),
        (["01-02-24", "13-02-24"], None, "2024-02-01"),
        (["01/02/2024"], "mdy", "2024-01-02"),
        (["24-02-13"], "ymd", "2024-02-13"),
        (["2024-02-01"], "dmy", "2024-02-01"),
    ],
)
def test_the_order_comes_from_the_column_or_the_option(cells, order, expected):
    assert format_days(parse_cells(cells, order))[0] == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["01/02/2024"],
        ["01/02/2024", "13/02/2024", "02/13/2024"],
        ["24/02/13", "24/03/05"],
        ["24-02-13"],
        ["23-01-01", "24-06-01"],
    ],
)
def test_an_ambiguous_order_is_an_error(cells):
    with pytest.raises(AbsaError, match=r"in row 1.*--date-order"):
        parse_cells(cells)


@pytest.mark.parametrize("outlier", ["1970-01-01", "1900-01-01", "9999-12-31", "2042-03-01", "2004-03-01"])
def test_an_outlier_is_left_out_and_counted(outlier):
    column = parse_cells(["2024-01-05", "2024-02-05", "2024-03-05", outlier])
    assert format_days(column) == ["2024-01-05", "2024-02-05", "2024-03-05", "NaT"]
    assert "1 out of range" in column.warning


def test_a_long_history_has_no_outliers():
    assert (
        parse_cells([date(year, 1, 1) for year in [2003, 2007, 2011, 2015, 2019, *[2023] * 99]]).warning
        is None
    )


def test_a_column_without_dates_is_an_error():
    with pytest.raises(AbsaError, match=r"holds no dates.*'soon' in row 1"):
        parse_cells(["soon", ""])


@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(
    st.lists(st.dates(date(2023, 1, 1), date(2025, 12, 31)), min_size=8, max_size=20, unique=True),
    st.sampled_from(
        ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d", "%d-%b-%y", "%B %d, %Y %I:%M %p"]
    ),
)
def test_a_column_is_never_misread(days, pattern):
    try:
        assert parse_cells([day.strftime(pattern) for day in days]).values.tolist() == days
    except AbsaError as error:
        assert "--date-order" in str(error)
