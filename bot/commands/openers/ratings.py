"""How good a player's own start words are."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.command import Kind, Option, Place
from bot.chat.reply import (
    Audience,
    Block,
    Button,
    File,
    Replies,
    Reply,
    Table,
    UserError,
    bold,
    italic,
    line,
)
from bot.commands import sharing
from bot.commands.context import Command, Context, Think
from bot.commands.play.selfplay import summary_data
from bot.commands.setup import HARD, STRATEGY, VARIANT, Setup, set_up, words_in
from bot.commands.wording import game_name, percent, progress_reply, text_bars, word_list
from bot.solver.jobs import every_core
from bot.solver.lanes import OverrunError
from bot.solver.openers.quick import Rating, cached_rating, rate
from bot.solver.selfplay import Policy, Summary

MAX_WORDS = 5
MAX_SECONDS_IN_CHAT = 600  # of processor time, not counting others' turns
LOSSES_IN_CHAT = 150
LOSSES = Option("losses", "List the games that your words lose", Kind.SWITCH)


async def rate_words(ctx: Context, setup: Setup, text: str, notes: Sequence[Block] = ()) -> Replies:
    variant, words = setup.variant, words_in(text, setup)
    if not 0 < len(words) <= MAX_WORDS:
        raise UserError(f"I can rate a run of one to {MAX_WORDS} words.")
    policy = Policy(setup.hard, setup.strategy, words)
    if (rating := cached_rating(variant, policy)) is None:
        work = partial(rate, variant, policy)
        if ctx.sender.operator:
            running = ctx.solver.start(work, every_core())
        else:
            running = ctx.solver.start(work, cpu_seconds=MAX_SECONDS_IN_CHAT)
        async for job in running.watch():
            yield progress_reply(job)
        try:
            rating = running.task.result()
        except OverrunError:
            raise UserError(
                f"I stopped that rating at my limit of {MAX_SECONDS_IN_CHAT:g} seconds' work. "
                "Try fewer words, or a variant with a shorter list."
            ) from None
    blocks = [*notes, *_verdict(setup, words, rating)]
    if ctx.values.switch("losses"):
        blocks += _losses(words, rating, None if ctx.sender.operator else LOSSES_IN_CHAT)
    file = None
    panels = [
        (_caption(words[: count + 1], run), _by_tries(setup, run))
        for count, run in enumerate(rating.runs)
    ]
    if ctx.sender.operator:
        blocks += [block for name, counts in panels for block in (line(name), text_bars(counts))]
    else:
        file = File("opener.png", await ctx.solver.think(_chart, setup, panels))
    again = setup.intent("opener", strategy=setup.strategy, words=" ".join(words))
    buttons = sharing.share_buttons(replace(again, command=SHARE_RATING.name), ctx.channel)
    if any(run.failed for run in rating.runs) and not ctx.values.switch("losses"):
        buttons += (Button("List the losses", again.plus(losses=True)),)
    data = {
        "ratings": [
            {"words": words[: count + 1], **summary_data(run), "gap": _gap(run, rating)}
            for count, run in enumerate(rating.runs)
        ],
        "best": {"word": rating.best_word, "mean": rating.best_mean},
    }
    yield Reply(tuple(blocks), (buttons,) if buttons else (), file, data=data)


def _caption(words: Sequence[str], run: Summary) -> str:
    return f"{' '.join(words).upper()} · mean {run.weighted_mean:.2f}"


def _gap(run: Summary, rating: Rating) -> float:
    return run.weighted_mean - rating.best_mean


def _by_tries(setup: Setup, run: Summary) -> dict[str, int]:
    turns = range(1, setup.variant.rules.turns + 1)
    return {str(tries): run.distribution.get(tries, 0) for tries in turns} | {"X": len(run.failed)}


def _verdict(setup: Setup, words: Sequence[str], rating: Rating) -> list[Block]:
    runs, variant = rating.runs, setup.variant
    counts = [_by_tries(setup, run) for run in runs]
    rows = [
        ("tries", *(f"{'+' if place else ''}{word.upper()}" for place, word in enumerate(words)))
    ]
    rows += [(tries, *(f"{count[tries]:,}" for count in counts)) for tries in counts[0]]
    rows += [
        ("mean", *(f"{run.weighted_mean:.3f}" for run in runs)),
        ("worst", *(str(max(run.distribution)) for run in runs)),
        ("pass", *(percent(1 - len(run.failed) / run.games) for run in runs)),
        ("gap", *(f"{_gap(run, rating):+.3f}" for run in runs)),
    ]
    weighted = ", weighted by likelihood" if runs[0].weighted_mean != runs[0].mean else ""
    notes = [
        f"I played all {runs[0].games:,} answers. The gap is in mean guesses{weighted}, "
        f"against {rating.best_word.upper()} at {rating.best_mean:.3f}."
    ]
    if rating.is_quick:
        notes.append("That word is from a quick ranking, so yours may beat it.")
    notes += [f"{word.upper()} is not on my list." for word in words if word not in variant.index]
    if setup.hard and len(words) > 1:
        notes.append("I played your run even where hard mode would refuse it.")
    title = f"{' '.join(words).upper()} on {game_name(variant, setup.hard)}"
    return [line(bold(title)), Table(tuple(rows)), line(italic(" ".join(notes)))]


def _losses(words: Sequence[str], rating: Rating, most: int | None) -> list[Block]:
    return [
        line(
            bold(f"Lost after {word.upper()}: "),
            word_list(run.failed[:most], len(run.failed)) or "none",
        )
        for word, run in zip(words, rating.runs, strict=True)
    ]


def _chart(setup: Setup, panels: Sequence[tuple[str, dict[str, int]]]) -> bytes:
    from bot.pictures.charts import tries_chart

    subtitle = f"{game_name(setup.variant, setup.hard)} · games by number of tries"
    return tries_chart("Start words", subtitle, panels, setup.high_contrast)


async def share_rating(ctx: Context) -> Replies:
    await sharing.claim_share(ctx)
    setup = await set_up(ctx, follow_game=False)
    async for reply in rate_words(
        ctx, setup, ctx.values.text("words"), [line(f"Rated for {ctx.sender.name}:")]
    ):
        if not reply.progress:
            yield sharing.shared(ctx, reply)


SHARE_RATING = Command(
    "share-rating",
    "Post a rating in the channel",
    Think(share_rating),
    Audience.CHANNEL,
    (Option("words", "The rated words", place=Place.REST), sharing.TO, VARIANT, HARD, STRATEGY),
)
