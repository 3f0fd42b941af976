"""A pattern with no `-e` before it."""

import pytest

from bot.chat.reply import Audience


@pytest.mark.parametrize(
    ("typed", "flagged"),
    [
        *(
            (typed, "-e st..e")
            for typed in ("st__e", "st..e", "st??e", "st**e", "ST_ _E", "st…e", "st—e", "st--e")
        ),
        *((typed, "-e st..e") for typed in ("s t _ _ e", "ST _ _ E", "||st**e||", "`st__e`")),
        *((typed, "-e ..ing") for typed in ("--ing", "—ing", "**ing", "…ing", "_ _ ing")),
        ("**a**", "-e ..a.."),
        ("bo__y", "-e bo..y"),
        ("s____ ____e", "-e s...e"),
        ("not=a st__e contains=o hard", "not=a -e st..e contains=o"),
        ("st__e crane xxxxg", "-e st..e crane xxxxg"),
        ("crane st__e xxxxg", "-e st..e crane xxxxg"),
        ("crane _____ _o__y", "crane xxxxx -e .o..y"),
        ("_o__y crane ___y_", "crane xxxyx -e .o..y"),
        ("scholardle pl…t", "scholardle -e pl...t"),
        # These are turns and letters, whatever they look like.
        ("crane __g_y", "crane xxgxy"),
        ("..g.y crane", "crane xxgxy"),
        ("crane slate ..g.y ..gyy", "crane xxgxy slate xxgyy"),
        ("**crane** *xxgxy*", "crane xxgxy"),
        ("-a *iou*", "-a iou"),
    ],
)
async def test_a_bare_pattern_is_the_same_as_a_flagged_one(group, typed, flagged):
    bare, expected = [await group.ana.run(f"find {clues}") for clues in (typed, flagged)]
    assert not bare.refused
    assert bare.data == expected.data
    assert bare.audience is Audience.PLAYER


async def test_suggest_takes_a_pattern(ana):
    assert (await ana.run("suggest classic st_ne strategy=entropy")).data["count"] == 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("st_e", "needs 5 letters or blanks, and that has 4"),
        ("st__e crane", "CRANE needs its colours"),
        ("st__e crane xyxx", "4 colours"),
        ("crane __z_y", "“z” is not a colour"),
        ("xyxxg", "colours, not a word"),
        ("st__e --hrad", "not an option"),
    ],
)
async def test_mistakes_are_named(ana, typed, cause):
    answer = await ana.run(f"find {typed}")
    assert answer.refused and cause in answer.text
