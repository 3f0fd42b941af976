"""The command menus of a direct chat, a group and a group's admins. Any command can be typed."""

import logging

from telegram import BotCommand, BotCommandScope
from telegram.error import TelegramError

from bot.adapters.telegram.client import Client
from bot.chat.reply import Audience
from bot.commands.table import CHAT_COMMANDS

NEED_A_LEAGUE = ("submit", "withdraw", "leaderboard", "versus", "recap", "remind", "channel")
FOR_ADMINS = ("channel", "import")
FROM_A_GROUP = ("hint", "analyze", "play")  # answered in private, but they need no words typed

log = logging.getLogger(__name__)


async def set_menus(client: Client) -> None:
    """Publish the menus, without which the bot still works."""
    direct = [command for command in CHAT_COMMANDS if command.name not in NEED_A_LEAGUE]
    admins = [
        command
        for command in CHAT_COMMANDS
        if command.audience is Audience.CHANNEL or command.name in FROM_A_GROUP
    ]
    members = [command for command in admins if command.name not in FOR_ADMINS]
    # Telegram shows only the narrowest menu, so the admins' repeats the members'.
    for scope, commands in (
        (BotCommandScope.ALL_PRIVATE_CHATS, direct),
        (BotCommandScope.ALL_GROUP_CHATS, members),
        (BotCommandScope.ALL_CHAT_ADMINISTRATORS, admins),
    ):
        menu = [BotCommand(command.name, command.summary) for command in commands]
        try:
            await client.set_my_commands(menu, BotCommandScope(scope))
        except TelegramError as error:
            log.warning("Could not set Telegram's command menu: %s", error)
