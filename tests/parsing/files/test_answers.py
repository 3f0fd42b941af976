from datetime import date

import pytest

from bot.parsing.files.answers import read_answers
from bot.parsing.files.tables import TableError, read_table

ALLOWED = {"crane", "moist", "march"}


def read(text):
    return read_answers(read_table(text.encode()), date(2021, 6, 19), 5, ALLOWED, 1726)


@pytest.mark.parametrize(
    "text",
    [
        "1000,crane\n1001,march",
        "CRANE\t#1000\nMarch\t#1001",
        'Puzzle No.,Answer\n"1,000",crane\n1001.0,march',
        "My list\nExported;2026-01-01\n\nWord;Date\ncrane;15/03/2024\nmarch;16/03/2024",
        "Wordle 1,000 crane\nWordle 1,001 march",
        "March 15, 2024 crane\nMarch 16, 2024 march",
        "id,solution,print_date,editor\n7,crane,2024-03-15,Tracy\n9,march,2024-03-16,Tracy",
        ",puzzle,opener,word\n0,1000,moist,crane\n1,1001,crane,march",
        "0,1000,2024-03-15,crane\n1,1001,2024-03-16,march",
        "Nummer;Wort\n1.000;crane\n1.001;march\n1.001;march",
        "number,date,word\n1000,,crane\n,2024-03-16,march",
    ],
)
def test_layouts(text):
    reading = read(text)
    assert (reading.words, reading.skipped) == ({1000: "crane", 1001: "march"}, [])


def test_a_number_settles_the_date_beside_it():
    assert read("957,01/02/2024,crane").words == {957: "crane"}


def test_bad_rows_are_reported_by_line_and_without_their_words():
    reading = read(
        "1,,cran\n2,,crane\n3,2021-06-19,moist\n4,,crane\n4,,moist\n5,,zzzzz\n1727,,crane\n,,moist"
    )
    assert reading.words == {2: "crane"}
    assert [row.line for row in reading.skipped] == [1, 3, 4, 5, 6, 7, 8]
    assert not any(word in str(reading.skipped) for word in ALLOWED)


def test_a_number_split_by_its_comma_is_not_misread():
    assert read("word,puzzle\nmoist,999\ncrane,1,000").words == {999: "moist"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("crane\nmoist", "no row"),
        ("date,word\n01/02/2024,crane", "Line 2: “01/02/2024”"),
        ("1,crane,moist\n2,moist,march", "Columns 2 and 3"),
        ("crane,1,234\nmoist,1,235", "Columns 2 and 3"),
        ("id,word\n7,crane", "no column of puzzle numbers"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(TableError, match=cause):
        read(text)
