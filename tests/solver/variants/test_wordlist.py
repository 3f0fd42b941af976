import subprocess
import sys
import unicodedata

import pytest

from bot.solver.variants.folder import read_list_file
from bot.solver.variants.variant import VariantError

WORDS = ["crane", "niños", "ébène"]
COLUMN = "crane\nniños\nébène\n"


@pytest.fixture
def read(tmp_path):
    def read(content, length=None):
        path = tmp_path / "list.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_list_file(path, length)

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(COLUMN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        COLUMN.replace("\n", "\r\n"),
        COLUMN.replace("\n", "\r"),
        COLUMN.upper(),
        unicodedata.normalize("NFD", COLUMN),
        "\n crane \n\n# a note\nniños\t\nébène",
        "crane, niños, ébène",
        "crane;niños;\nébène",
        "crane niños ébène",
        "1. crane\n2. niños\n3. ébène",
        '["crane", "NI\\u00d1OS", "ébène"]',
        '{"words": ["crane", "niños", "ébène"]}',
        "const words = ['crane', 'niños',\n'ébène'];",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    found = read(content)
    assert (found.words, found.weights, found.skipped) == (WORDS, {}, [])


@pytest.mark.parametrize(
    "content",
    [
        "crane,1200\nniños,2.5\nébène,1",
        "crane\t1200\nniños\t2.5\nébène\t1",
        "1200 crane\n2.5 niños\n1 ébène",
        "Word;Weight\ncrane;1200\nniños;2,5\nébène;1",
        "My list\n\nid,frequency,word\n7,1200,crane\n8,2.5,niños\n9,1,ébène",
        "lemma,count\ncrane,1200\nniños,2.5\nébène,1",
        "word,weight\ncrane,1200\nniños,2.5\nébène,1\nTotal,1203.5",
        '{"crane": 1200, "niños": 2.5, "ébène": 1}',
    ],
)
def test_weights_are_read(read, content):
    found = read(content)
    assert (found.words, found.weights) == (WORDS, {"crane": 1200, "niños": 2.5, "ébène": 1})


def test_three_decimals_and_the_word_total_are_kept(read):
    assert read("crane,1.200\nslate,2.125\ntotal,4.000").weights == {
        "crane": 1.2,
        "slate": 2.125,
        "total": 4,
    }


@pytest.mark.parametrize("header", ["word,rank", "word,level", "motto,poids"])
def test_numbers_under_another_heading_are_not_weights_and_that_is_said(read, header):
    found = read(f"{header}\ncrane,10\nslate,50")
    assert (found.words, found.weights) == (["crane", "slate"], {})
    assert "the numbers are not used" in found.skipped[0].reason


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("СЛОВО\nкнига", ["слово", "книга"]),
        ("ΘΆΛΑΣΣΑ\nελπίδα\nαγγελία\nιστορία", ["θάλασσα", "αγγελία", "ιστορία"]),
        ("äiti\nyötä".encode("utf-8-sig"), ["äiti", "yötä"]),
        ("crane\nice cream\nslate", ["crane", "slate"]),
        ("word\nслово\nкнига", ["слово", "книга"]),
        ("able\nhard", ["able", "hard"]),
        ("absolute\nmountain", ["absolute", "mountain"]),
        ("crane,slate\nwords,guess", ["crane", "slate", "words", "guess"]),
        ("word\nguess\nguest", ["guess", "guest"]),
    ],
)
def test_any_alphabet_and_length(read, content, words):
    assert read(content).words == words


def test_what_is_skipped_is_reported_by_line(read):
    found = read("Words\n\ncrane\ncr4ne\nslate\nbanana\nmoist\nit's\n")
    assert found.words == ["crane", "slate", "moist"]
    assert found.skipped == [
        (1, "words", "a heading"),
        (4, "cr4ne", "stray characters"),
        (6, "banana", "not 5 letters"),
        (8, "it's", "stray characters"),
    ]


def test_a_shipped_list_loads_without_the_slow_libraries():
    script = "import sys, bot.solver; bot.solver.load_variant(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"bot.solver", "clevercsv", "charset_normalizer"} & set(modules) == {"bot.solver"}


def test_a_length_settles_a_mixed_list(read):
    assert read("crane\nbanana\nslate\ncarrot", 6).words == ["banana", "carrot"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no words"),
        ("word,weight\n", "no words"),
        ("weight\n12\n3\n", "no words"),
        ("cat\ndog", "limit is 4 to 8"),
        ("crocodile", "limit is 4 to 8"),
        ("crane\nbanana\nslate\ncarrot", "--length"),
        ("crane;1,200\nslate;3", "1,200 on line 1 is ambiguous"),
        ("crane;2,5\nslate;1.234", "1.234 on line 2 is ambiguous"),
        ("crane,1.200\nslate,40", "1.200 on line 1 is ambiguous"),
        ('crane\n"slate\nmoist', "line 2 opens a quote"),
        ("word,weight\ncrane,n/a", "'n/a' on line 2"),
        ("crane,-1\nslate,2", "'-1' on line 1"),
        ("crane,3\ncrane,2", "line 2 gives crane a second"),
        ("0,cigar\n1,rebut\n3,sissy\n4,humph", "may be ranks"),
        ("cigar,1\nrebut,2\nsissy,3\nhumph,4", "may be ranks"),
        ("answer,guess\ncrane,slate", "more than one column"),
        ('{"answers": ["crane"], "guesses": ["slate"]}', "several lists"),
        ("слово\nкнига".encode("cp1251"), "save it as UTF-8"),
        ("λόγος\nκόσμο".encode("cp1253"), "save it as UTF-8"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_an_unusable_list_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(VariantError, match=cause):
        read(content)
