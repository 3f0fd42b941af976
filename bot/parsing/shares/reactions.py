"""Finds the reactions that phones send as text, such as `Loved “Wordle 1,234 4/6”`.

Their wording differs with each phone and language, so they are known by their shape: a quotation
that is part of a sentence.
"""

import re

from bot.parsing.squares import SQUARES

_CLOSING_MARKS = {
    "“": "”",
    "„": "“”",
    "”": "”“",
    '"': '"',
    "«": "»",
    "»": "«»",
    "‹": "›",
    "「": "」",
    "『": "』",
    "״": "״",
    "‘": "’",
    "‚": "‘’",
    "'": "'",
}
_ENGLISH_MARKS = "“\"‘'"
# The limits bound the work on hostile text.
_MAX_QUOTATIONS = 200
_MAX_WORDING = 80

# Each mark opens only at the start of a word, and passes over apostrophes and inner quotations.
_QUOTATION = re.compile(
    "|".join(
        rf"{opening}(?<![A-Za-zÀ-ԯ\d].)"
        rf"(?:[^{opening}{closing}]++|(?<=\w)['’](?=[a-z\d])"
        rf"|(?<=\s){opening}\w[^{closing}\n]{{0,40}}+[{closing}]){{0,40}}+([{closing}])?"
        for opening, closing in _CLOSING_MARKS.items()
    )
)
_SIGN_OF_SHARE = re.compile(rf"[{SQUARES}\u20e3]|[/#=]\d|\d:\d")
_CUT_SHORT = re.compile(rf".(?:\w+ #?\d|[{SQUARES}]|.*(?:…|\.\.\.)\s*\Z)", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")
# No phone ends its wording with a stop, speaks of itself or gives a command.
_OWN_REMARK = re.compile(
    r"[.,:!?…—–-][\W_]*\Z|\bI\b|(?i:\b(?:my|mine|today|finally|phew|submit)\b)|\A(?:/|--?)\w"
)


def replace_reactions(text: str, stand_in: str) -> str:
    """Put the stand-in in place of each share that a reaction quotes."""
    if not any(mark in text for mark in _CLOSING_MARKS):
        return text
    return _QUOTATION.sub(
        lambda quotation: stand_in if _is_reaction(quotation) else quotation[0],
        text,
        count=_MAX_QUOTATIONS,
    )


def _is_reaction(quotation: re.Match[str]) -> bool:
    is_closed = quotation.lastindex is not None
    if not (_SIGN_OF_SHARE.search(quotation[0]) and (is_closed or _CUT_SHORT.match(quotation[0]))):
        return False
    text, (start, end) = quotation.string, quotation.span()
    before = text[max(0, start - _MAX_WORDING) : start].rpartition("\n")[2]
    if _LETTER.search(before):
        return _OWN_REMARK.search(before) is None
    # Some languages put the wording last. English never does, so there it is the player's comment.
    after = "".join(_LETTER.findall(text[end : end + _MAX_WORDING].partition("\n")[0]))
    return bool(after) and not (after.isascii() and text[start] in _ENGLISH_MARKS)
