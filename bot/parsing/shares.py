"""Reading pasted results out of a chat message.

The modules that do the work load on first use, so start-up does not compile their patterns.
"""

import re
from collections.abc import Sequence

from bot.parsing.share_values import Problem, Reading, Share, ShareFormat
from bot.parsing.squares import normalise

__all__ = [
    "LONGEST_MESSAGE",
    "Problem",
    "Reading",
    "Share",
    "ShareFormat",
    "read_shares",
    "without_headers",
]

LONGEST_MESSAGE = 128 * 1024

_NOTHING = Reading((), ())
_TOO_LONG = Problem("too-long", "That message is too long for me to read. Could you split it up?")
# Every share has a score's slash, a square or a shortcode.
_SIGN_OF_SHARE = re.compile("[/／🟩🟧🟨🟦⬛⬜]|:[a-z]")


def read_shares(text: str, formats: Sequence[ShareFormat]) -> Reading:
    """Return the results that a message holds and the reasons why any were refused."""
    if len(text) > LONGEST_MESSAGE:
        return Reading((), (_TOO_LONG,))
    if not _SIGN_OF_SHARE.search(text):
        return _NOTHING
    from bot.parsing.share_results import read_results

    outcomes = list(read_results(normalise(text), tuple(formats)))
    shares = tuple(outcome for outcome in outcomes if isinstance(outcome, Share))
    problems = tuple(outcome for outcome in outcomes if isinstance(outcome, Problem))
    return Reading(shares, problems)


def without_headers(text: str, formats: Sequence[ShareFormat]) -> str:
    """Blank out the headers, links and trailers in normalised text."""
    from bot.parsing.share_headers import blank_headers
    from bot.parsing.share_surroundings import without_trailers

    return blank_headers(without_trailers(text), tuple(formats))
