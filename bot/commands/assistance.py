"""Notes each position for which the bot shows words, from which the assisted mark follows."""

from collections.abc import Sequence
from contextlib import suppress

from bot.commands.context import Context
from bot.solver.clues import Turn, telling_turns
from bot.solver.game import Game
from bot.store.models import StoreError, UnavailableError

SHOWS_WORDS = ("words", "suggestions")  # of the `help` setting


def positions_helped(game: Game) -> list[tuple[Turn, ...]]:
    """Return what to note when words are shown for a game: nothing if it is empty or finished.

    That is its turns, and the same without any padding that tells nothing new.
    """
    turns = tuple(dict.fromkeys(game.turns))
    if not turns or Game(game.variant, turns=turns).over:
        return []
    return list(dict.fromkeys([turns, telling_turns(game.variant, turns)]))


async def note_help(ctx: Context, games: Sequence[Game]) -> None:
    """Note that words are about to be shown. A database fault does not hold up the help."""
    with suppress(UnavailableError, StoreError):
        for turns in {turns for game in games for turns in positions_helped(game)}:
            await ctx.store.note_shown(ctx.player, turns, ctx.time)
