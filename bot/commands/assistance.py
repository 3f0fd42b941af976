"""Notes each position for which the bot shows words, from which the assisted mark follows."""

from collections.abc import Sequence
from contextlib import suppress

from bot.commands.context import Context
from bot.commands.modes import MODES, open_sittings
from bot.solver.clues import Clues, Turn, telling_turns
from bot.solver.game import Game
from bot.solver.variants.variant import Variant
from bot.store.models import StoreError, UnavailableError
from bot.store.rounds import Sitting

SHOWS_WORDS = ("words", "suggestions")  # of the `help` setting


def positions_helped(game: Game) -> list[tuple[Turn, ...]]:
    """Return what to note when words are shown for a game: nothing if it is empty or finished.

    That is its turns, and the same without any padding that tells nothing new.
    """
    if len(game.boards) > 1:
        boards = boards_like_one_game(game)
    else:
        turns = tuple(dict.fromkeys(game.turns))
        boards = [turns] if turns and not Game(game.variant, turns=turns).over else []
    return list(dict.fromkeys([*boards, *(telling_turns(game.variant, own) for own in boards)]))


def boards_like_one_game(game: Game) -> list[tuple[Turn, ...]]:
    """Return the turns of each unsolved board that could be another game's, typed in disguise.

    Among several boards, one coloured row would too often match that game by chance.
    """
    boards = dict.fromkeys(tuple(dict.fromkeys(game.boards[board])) for board in game.unsolved)
    is_copied = len(boards) == 1 < len(game.unsolved)
    coloured = {own: {turn.colours for turn in own if turn.colours.strip("x")} for own in boards}
    return [own for own, rows in coloured.items() if len(rows) > 1 or (own and is_copied)]


async def note_help(ctx: Context, games: Sequence[Game]) -> None:
    """Note that words are about to be shown. A database fault does not hold up the help."""
    with suppress(UnavailableError, StoreError):
        for turns in {turns for game in games for turns in positions_helped(game)}:
            await ctx.store.note_shown(ctx.player, turns, ctx.time)


async def mark_assisted(ctx: Context, sitting: Sitting) -> None:
    """Mark a played game whose word others play too."""
    if MODES[sitting.round.mode].is_ranked and not sitting.seat.assisted:
        async with ctx.store.write() as session:
            await session.played.mark_assisted(sitting.seat)


async def mark_if_about_played(ctx: Context, variant: Variant, clues: Clues) -> None:
    """Mark each played game whose word fits typed clues, as its own do however they are put.

    The mark shows only once that game is over, since it tells something of the word.
    """
    for sitting in await open_sittings(ctx):
        index = variant.index.get(sitting.round.answer)
        if sitting.seat.turns and index is not None and MODES[sitting.round.mode].is_ranked:
            fitting = await ctx.solver.quickly(clues.fitting, variant)
            if fitting[index] and not fitting.all():
                await mark_assisted(ctx, sitting)


async def mark_if_boards_about_played(ctx: Context, game: Game) -> None:
    """Mark each played game whose clues are typed as one of several boards."""
    for turns in boards_like_one_game(game):
        await mark_if_about_played(ctx, game.variant, Clues(turns))
