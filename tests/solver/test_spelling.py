import pytest

from bot.solver.spelling import USUAL, Spelling

FOLDED = Spelling(fold_accents=True)
SPANISH = Spelling(fold_accents=True, fold_letters={"ñ": "ñ"})
GERMAN = Spelling(fold_letters={"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
TURKISH = Spelling(dotless_i=True)


@pytest.mark.parametrize(
    ("spelling", "typed", "plain"),
    [
        (USUAL, "E\u0301BÈNE İZMIR λόγος", "ébène izmir λόγοσ"),
        (FOLDED, "Ação CŒUR ΛΌΓΟΣ ёжй 한국 किताब", "acao coeur λογοσ ежй 한국 किताब"),
        (SPANISH, "PINGÜINO AÑEJÓ n\u0303", "pinguino añejo ñ"),
        (GERMAN, "GRÖẞE süß", "groesse suess"),
        (TURKISH, "ILIK İKİ I\u0307Ş i\u0307ş", "ılık iki iş iş"),
    ],
)
def test_typed_text_becomes_the_games_letters_and_stays_so(spelling, typed, plain):
    assert spelling.plain(typed) == spelling.plain(plain) == plain
    assert spelling.plain(spelling.capitals(plain)) == plain


def test_each_letter_has_one_capital():
    assert USUAL.capitals("weiß μαΐου") == "WEIẞ ΜΑΐΟΥ"
    assert TURKISH.capitals("ılık iki") == "ILIK İKİ"
