"""Notes each position for which the bot shows words, from which the assisted mark follows."""

from collections.abc import Sequence
from contextlib import suppress

from bot.commands.context import Context
from bot.solver.game import Game
from bot.store.models import UnavailableError


def is_help(game: Game) -> bool:
    """Return whether words shown for this game could help in it."""
    return bool(game.turns) and not game.over


async def note_help(ctx: Context, games: Sequence[Game]) -> None:
    """Note that words are about to be shown. A locked database does not hold up the help."""
    for game in filter(is_help, games):
        with suppress(UnavailableError):
            await ctx.store.note_shown(ctx.player, game.turns, ctx.time)
