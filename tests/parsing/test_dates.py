from datetime import date

import pytest

from bot.parsing.dates import AmbiguousDateError, read_dates, readings


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-15", "2024/3/15", "20240315", "45366", "2024-03-15T23:30:00-05:00"),
        *("2024-03-15 00:00:00", "15 Mar 2024", "15-MAR-24", "Friday, March 15th, 2024"),
        *("15.03.2024", "3/15/24", "3/15/2024 12:00 AM", "2024–03–15"),
        "mar., 15 mar. 2024",
        *("15 mars 2024", "15-mrt-24", "sexta-feira, 15 de março de 2024", "2024年3月15日"),
    ],
)
def test_forms(text):
    assert read_dates({1: text}, {}, date(2021, 6, 19)) == {1: date(2024, 3, 15)}


@pytest.mark.parametrize("text", ["", "march", "1234", "2023-02-29", "13/13/2024", "15 March"])
def test_what_is_no_date(text):
    assert readings(text) == {}


@pytest.mark.parametrize(("other", "month"), [("13/02/2024", 2), ("02/13/2024", 1)])
def test_the_column_settles_the_order(other, month):
    assert read_dates({1: "01/02/2024", 2: other}, {})[1].month == month


def test_one_expected_day_settles_the_column():
    days = read_dates({1: "01/02/2024", 2: "03/02/2024"}, {1: date(2024, 2, 1)})
    assert days[2] == date(2024, 2, 3)


@pytest.mark.parametrize("others", [{}, {8: "2024-02-13"}, {8: "13/02/2024", 9: "02/14/2024"}])
def test_an_unsettled_date_is_refused_by_line_and_value(others):
    with pytest.raises(AmbiguousDateError, match="Line 7: “01/02/2024”"):
        read_dates({7: "01/02/2024", **others}, {})
