"""A result closes with its puzzle, and neither that nor `forget` is a way to a better rank."""

import random
from datetime import timedelta

import pytest

from bot.chat.events import Deleted, Edited, Replied
from tests.databases import results
from tests.dialogue import NOON
from tests.group import TODAY, noon_of, share

pytestmark = pytest.mark.both_databases
HOUR = timedelta(hours=1)
CLOSES = NOON + timedelta(days=3)
STEAM = "Wordle {puzzle:,} 3/6\n\n🟨⬛🟨⬛⬛\n⬛⬛🟩🟩🟨\n🟩🟩🟩🟩🟩"


async def edit(person, pasted, text, time):
    message, sent = pasted.event.message, pasted.event.time
    return await person.send(person.event(Edited, text=text, message=message, time=time, sent=sent))


async def delete(person, pasted, time, **fields):
    await person.send(person.event(Deleted, messages=(pasted.event.message,), time=time, **fields))


async def day_board(group, time=NOON):
    return (await group.ana.run(f"leaderboard {TODAY}", time=time)).text


async def test_an_edit_counts_until_the_puzzle_closes_and_the_board_says_so(group):
    pasted = await group.ana.say(share(5))
    await edit(group.ana, pasted, f"{share(5)}\nphew", NOON + HOUR)
    assert "corrected" not in await day_board(group)
    await edit(group.ana, pasted, share(4), CLOSES - timedelta(seconds=1))
    assert "4/6 ana · corrected" in await day_board(group)
    assert (await edit(group.ana, pasted, f"{share(4)}\nnice", CLOSES)).replies == []
    for text in (share(2), "never mind", share(2, TODAY + 3).replace("2/6", "3/6")):
        assert "Only an admin" in (await edit(group.ana, pasted, text, CLOSES)).text
    assert await group.scores() == {("ana", TODAY): 4}


@pytest.mark.parametrize(("second", "is_corrected"), [(5, False), (3, True)])
@pytest.mark.parametrize("way", ["withdraw", "delete"])
async def test_pasting_again_is_a_correction_if_the_score_differs(group, way, second, is_corrected):
    pasted = await group.ana.say(share(5))
    await (group.ana.run("withdraw") if way == "withdraw" else delete(group.ana, pasted, NOON))
    await group.ana.say(share(second), time=NOON + HOUR)
    [standing] = (await group.ana.run("leaderboard")).data["standings"]
    assert (standing["value"], standing["corrected"]) == (second, is_corrected)


@pytest.mark.parametrize("way", ["withdraw", "delete"])
async def test_a_closed_result_that_its_owner_removes_ranks_as_a_loss(group, way):
    pasted = await group.ana.say(share(3))
    if way == "withdraw":
        assert "ranks as a loss" in (await group.ana.run("withdraw", time=CLOSES)).text
    else:
        await delete(group.ana, pasted, CLOSES)
    assert await results(group.assistant.store) == []
    assert "no results" in (await group.ana.run("export")).text
    assert "X/6 ana · withdrawn" in await day_board(group, CLOSES)
    assert (await group.ana.run(f"withdraw {TODAY}", time=CLOSES)).refused
    await group.admin.run(f"channel remove ana {TODAY}", time=CLOSES)
    assert "ana" not in await day_board(group, CLOSES)


async def test_a_moderators_purge_gives_nobody_a_loss(group):
    await delete(group.ana, await group.ana.say(share(3)), CLOSES, in_bulk=True)
    assert "ana" not in await day_board(group, CLOSES)


async def test_with_no_calendar_a_result_closes_by_its_age(group):
    pasted = await group.ana.say("Scholardle 100 5/6")
    await edit(group.ana, pasted, "Scholardle 100 4/6", NOON + timedelta(days=4))
    await edit(group.ana, pasted, "Scholardle 100 2/6", NOON + timedelta(days=5))
    assert await group.scores() == {("ana", 100): 4}


async def test_submit_cannot_enter_a_closed_puzzle_from_an_old_message(group):
    old = Replied(share(2), "test:ana", message="1", time=NOON)
    assert (await group.ana.run("submit", replied=old, time=CLOSES)).refused
    assert not (await group.ana.run("submit", replied=old, time=CLOSES - HOUR)).refused


async def test_an_edit_that_changes_nothing_does_nothing(group):
    early = await group.ana.say(share(1, TODAY + 2))
    await group.ben.say(share(5))
    second = await group.ben.say(share(2), time=NOON + HOUR)
    await group.ben.run("withdraw", time=NOON + 2 * HOUR)
    broken = await group.cy.say(share(3).replace("3/6", "4/6"))
    for person, pasted in ((group.ana, early), (group.ben, second), (group.cy, broken)):
        assert (await edit(person, pasted, pasted.event.text, noon_of(TODAY + 2))).replies == []
    assert await group.scores() == {}


async def test_a_full_share_replaces_a_bare_header_and_not_the_reverse(group):
    await group.ana.say("Wordle 1,725 1/6")
    assert (await group.ana.say(share(5), time=NOON + HOUR)).reaction
    assert "5/6 ana · corrected" in await day_board(group)
    await group.ana.say("Wordle 1,725 2/6", time=NOON - HOUR)
    assert await group.scores() == {("ana", TODAY): 5}


async def test_forget_is_no_fresh_start(group):
    await group.play(group.ben, [4] * 7, last=TODAY + 5)
    pasted = await group.ana.say(share(6))
    await group.ana.run("forget yes", time=NOON + HOUR)
    later = NOON + 2 * HOUR
    await edit(group.ana, pasted, f"{share(2)}\n!", later)
    for puzzle in (TODAY - 1, TODAY, TODAY + 1):  # tomorrow's has begun in UTC+14
        assert "before you asked" in (await group.ana.say(share(2, puzzle), time=later)).text
    await group.play(group.ana, [2] * 5, last=TODAY + 6)
    for period in ("week", "month"):
        board = await group.ana.run(f"leaderboard {period}", time=noon_of(TODAY + 5))
        assert [(it["rank"], it["player"]) for it in board.data["standings"]] == [
            (1, "ben"),
            (None, "ana"),
        ]
    next_week = await group.ana.run("leaderboard week", time=noon_of(TODAY + 6))
    assert next_week.data["standings"][0]["rank"] == 1


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_that_a_member_does_to_closed_results_improves_their_value(group, seed):
    chance, ana, puzzles = random.Random(seed), group.ana, range(TODAY - 22, TODAY - 10)
    await group.admin.run(f"channel missed={chance.choice(['count', 'skip'])}")
    for other in (group.ben, group.cy):
        await group.play(other, [chance.choice([0, 3, 4, 7]) for _ in puzzles], last=puzzles[-1])
    messages = {}
    for puzzle in puzzles:
        steam = STEAM.format(puzzle=puzzle)
        own = share(chance.randint(4, 7), puzzle, hard=chance.random() < 0.3)
        guessed = f"{steam}\n||{chance.choice(['train cleat', 'trail bleat'])} steam||"
        text = chance.choice([own, own, steam, guessed, "hello"])
        messages[puzzle] = await ana.say(text, time=noon_of(puzzle))

    async def values():
        """By board, and higher is worse."""
        found = {}
        for period in ("2026-02", "2026-02 hard", "2026-02 skill", "2026-W08", "all", "all skill"):
            for _, player, value in await group.standings(period):
                if player == "ana":
                    found[period] = -value if "skill" in period else value
        return found

    def actions(puzzle, pasted):
        better = share(chance.randint(1, 2), puzzle, hard=chance.random() < 0.5)
        aimed = Replied(better, "test:ana", message=pasted.event.message, time=pasted.event.time)
        return [
            lambda: edit(ana, pasted, chance.choice([better, "oops", pasted.event.text]), NOON),
            lambda: delete(ana, pasted, NOON),
            lambda: ana.run(chance.choice(["withdraw", f"withdraw {puzzle}"])),
            lambda: ana.say(better),
            lambda: ana.run(f"submit {better}"),
            lambda: ana.run("submit", replied=aimed),
            lambda: ana.run(f"analyze {STEAM.format(puzzle=puzzle)} guesses=train,cleat,steam"),
            lambda: ana.run(f"channel {chance.choice(['remove', 'clear'])} ana {puzzle}"),
        ]

    before = await values()
    assert {"2026-02", "all"} <= before.keys()
    for _ in range(25):
        ana.now += timedelta(minutes=1)  # under the limit on commands
        await chance.choice(actions(*chance.choice(list(messages.items()))))()
        after = await values()
        assert after.keys() <= before.keys()
        assert all(after[board] >= before[board] - 1e-9 for board in after)
        before = after
    await ana.run("forget yes")
    await ana.say(share(1, puzzles[-1]))
    assert await values() == {}
