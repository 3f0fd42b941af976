"""The one table behind Discord's tree, Telegram's menu, the terminal, help and the reference."""

from bot.commands import (
    account,
    archive,
    dictionaries,
    game,
    guide,
    hints,
    league,
    letters,
    openers,
    parse,
    ratings,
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
    letters.LETTERS,
    league.LEADERBOARD,
    account.SETTINGS,
    guide.VARIANTS,
    guide.HELP,
    selfplay.SIMULATE,
    dictionaries.SEARCH_OPENERS,
    dictionaries.VARIANT_COMMAND,
    parse.PARSE,
    archive.ANSWERS,
)
# Only a button runs these.
BUTTON_COMMANDS = (tiles.TAP, game.DONE, ratings.SHARE_RATING, review.SHARE_REVIEW)
ALIASES = {"analyse": "analyze", "start": "help"}
