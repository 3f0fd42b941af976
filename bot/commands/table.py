"""The one table behind Discord's tree, Telegram's menu, the terminal, help and the reference."""

from bot.commands import (
    account,
    archive,
    database,
    dictionaries,
    doctor,
    game,
    guide,
    hints,
    letters,
    my_data,
    openers,
    parse,
    ratings,
    review,
    selfplay,
    tiles,
)
from bot.commands.league import channel, importing, leaderboard, recaps, stats, submit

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
    submit.SUBMIT,
    submit.WITHDRAW,
    leaderboard.LEADERBOARD,
    stats.STATS,
    stats.VERSUS,
    recaps.REMIND,
    channel.CHANNEL,
    importing.IMPORT,
    account.SETTINGS,
    my_data.EXPORT,
    my_data.FORGET,
    guide.VARIANTS,
    guide.HELP,
    selfplay.SIMULATE,
    dictionaries.SEARCH_OPENERS,
    dictionaries.VARIANT_COMMAND,
    parse.PARSE,
    archive.ANSWERS,
    database.BACKUP,
    database.MOVE_DATABASE,
    doctor.DOCTOR,
)
# Only a button runs these.
BUTTON_COMMANDS = (tiles.TAP, game.DONE, ratings.SHARE_RATING, review.SHARE_REVIEW)
ALIASES = {"analyse": "analyze", "start": "help"}
