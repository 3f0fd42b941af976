"""`opener`: the best start words. A rating of a player's own is in `ratings`."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bot.chat.command import Kind, Option, Place, Values
from bot.chat.reply import Audience, Block, Replies, Reply, Usage, bold, code, italic, line
from bot.commands import files
from bot.commands.coach.hints import SUGGESTIONS_SHOWN, TOP
from bot.commands.context import Command, Context, Think
from bot.commands.openers import ratings
from bot.commands.setup import HARD, STRATEGY, VARIANT, Setup, set_up
from bot.commands.wording import game_name, percent, score_text
from bot.solver.openers.quick import one_step_scores, quick_ranking
from bot.solver.openers.table import OpenerTable, read_table
from bot.solver.variants.catalog import Catalog

# A small list's table is ready sooner than this, and is then shown instead of a quick ranking.
SECONDS_FOR_A_TABLE = 1.5
BEST_MEANS = {
    "optimal": "the least chance of losing, then the fewest guesses on average with best play",
    "entropy": "the most information from the first turn, in bits",
    "expected": "the fewest words left after the first turn, on average",
    "minimax": "the fewest words left after the first turn, at worst",
    "letters": "the possible answer whose letters are in the most answers",
}


async def opener(ctx: Context) -> Replies:
    setup, words = await _setup_and_words(ctx)
    csv_path = files.output_path(ctx, "csv")
    notes = [await _write_scores(ctx, setup, csv_path)] if csv_path else []
    if words:
        async for reply in ratings.rate_words(ctx, setup, words, notes):
            yield reply
        return
    top, table = ctx.values.integer("top", SUGGESTIONS_SHOWN), None
    if setup.strategy == "optimal":
        table = await _table(ctx, setup)
    if table:
        ranked = [(rated.word, rated.score, rated.loss) for rated in table.openers[:top]]
        follow_up = table.openers[0].after_grey
    else:
        advice, follow_up = await ctx.solver.think(
            quick_ranking, setup.variant, setup.hard, setup.strategy, top
        )
        ranked = [
            (advised.word, advised.score, 1 - (advised.win_chance or 1))
            for advised in advice.suggestions
        ]
    is_quick = setup.strategy == "optimal" and table is None
    blocks = [*notes, *_ranking(setup, ranked, follow_up)]
    if is_quick:
        blocks.append(_quick_note(ctx, setup))
    elif table:
        blocks.append(_table_note(table, ctx.values.integer("top")))
    data = {
        "strategy": setup.strategy,
        "openers": [{"word": word, "score": score} for word, score, _ in ranked],
        "after_grey": follow_up,
        "quick": is_quick,
        "proven": bool(table and table.proven),
    }
    yield Reply(tuple(blocks), data=data)


async def _setup_and_words(ctx: Context) -> tuple[Setup, str]:
    """Take a variant's name and a bare `hard` from among the words, unless they may be guesses."""
    words = ctx.values.text("words").lower().split()
    names = () if "variant" in ctx.values else ctx.solver.catalog.names()
    name = words.pop(0) if words and words[0] in names else ""
    setup = await set_up(ctx, name, follow_game=False)
    later = [word for word in words if word in names and len(word) != setup.variant.length]
    if later and not name:
        words.remove(later[0])
        setup = await set_up(ctx, later[0], follow_game=False)
    if "hard" in words and setup.variant.length != len("hard"):
        words.remove("hard")
        setup = replace(setup, hard=True)
    return setup, " ".join(words)


def _table_note(table: OpenerTable, asked_for: int) -> Block:
    note = "Proven best." if table.proven else "The best found by a search."
    if asked_for > len(table.openers):
        note += f" I keep only the top {len(table.openers)}; the other strategies rank every word."
    return line(italic(note))


async def _table(ctx: Context, setup: Setup) -> OpenerTable | None:
    variant, hard = setup.variant, setup.hard
    if table := await ctx.solver.quickly(read_table, variant, hard):
        return table
    making = ctx.solver.make_table(variant, hard, False, ctx.settings.checkpoints)
    await asyncio.wait([making], timeout=SECONDS_FOR_A_TABLE)
    return await ctx.solver.quickly(read_table, variant, hard)


def _ranking(
    setup: Setup, ranked: Sequence[tuple[str, float, float]], follow_up: str | None
) -> list[Block]:
    blocks: list[Block] = [
        line(bold(f"Best start words for {game_name(setup.variant, setup.hard)}")),
        line(f"Best means {BEST_MEANS[setup.strategy]}."),
    ]
    for word, score, loss in ranked:
        shown = f"{score:.3f}" if setup.strategy == "optimal" else score_text(setup.strategy, score)
        risk = f" · wins {percent(1 - loss)}" if loss else ""
        blocks.append(line(code(word.upper()), f" {shown}{risk}"))
    first = ranked[0][0].upper()
    if follow_up:
        return [*blocks, line(f"If {first} is all grey, play ", code(follow_up.upper()), ".")]
    return [*blocks, line(f"No answer leaves {first} all grey.")]


def _quick_note(ctx: Context, setup: Setup) -> Block:
    if ctx.sender.operator:
        options = {"variant": setup.variant.name} | ({"hard": "yes"} if setup.hard else {})
        return line(
            "This is a quick ranking. To finish the search: ",
            Usage("search-openers", named=options),
        )
    return line(italic("This is a quick ranking. I'm running the full search; ask again later."))


async def _write_scores(ctx: Context, setup: Setup, path: Path) -> Block:
    strategy = "entropy" if setup.strategy == "optimal" else setup.strategy
    words, scores = await ctx.solver.think(one_step_scores, setup.variant, strategy)
    columns = [
        [int(value) if value.is_integer() else value for value in values.tolist()]
        for values in scores.values()
    ]
    files.write_csv(path, [("word", *scores), *zip(words, *columns, strict=True)])
    return line(f"Wrote {len(words):,} words to {path}, ranked by {strategy}.")


def _exposure(values: Values) -> tuple[Audience, bool]:
    """Make the reply private if it names a start word, which `opener classic hard` does not."""
    has_words = bool(set(values.text("words").lower().split()) - {"hard", *Catalog().names()})
    return Audience.PLAYER if has_words else Audience.CHANNEL, has_words


OPENER = Command(
    "opener",
    "The best start words; or, given up to five words, a private rating of yours",
    Think(opener),
    Audience.CHANNEL,
    (
        Option("words", "Your start word, or a fixed run of words", place=Place.REST, private=True),
        ratings.LOSSES,
        TOP,
        Option("csv", "A file to write every word's one-step scores to", Kind.FILE, in_chat=False),
        VARIANT,
        HARD,
        STRATEGY,
    ),
    Usage("opener", {"words": "crane moist"}),
    exposure=_exposure,
    for_buttons=(ratings.SHARE_RATING,),
)
