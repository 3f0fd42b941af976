"""The one table behind Discord's tree, Telegram's menu, the terminal, help and the reference."""

from bot.commands import (
    account,
    archive,
    game,
    guide,
    hints,
    league,
    openers,
    review,
    selfplay,
    tiles,
)

COMMANDS = (
    game.GUESS,
    game.UNDO,
    game.NEW,
    hints.FIND,
    hints.SUGGEST,
    review.ANALYZE,
    selfplay.AUTOPLAY,
    openers.OPENER,
    league.LEADERBOARD,
    account.SETTINGS,
    guide.VARIANTS,
    guide.HELP,
    selfplay.SIMULATE,
    archive.ANSWERS,
)
# Only a button runs these.
BUTTON_COMMANDS = (tiles.TAP, game.DONE)
ALIASES = {"analyse": "analyze", "start": "help"}
