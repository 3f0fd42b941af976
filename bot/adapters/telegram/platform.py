"""What the bot can do in a group besides answering: post in it, and ask who is who."""

import asyncio
import logging

from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.adapters.telegram.client import Client
from bot.adapters.telegram.messages import compose
from bot.adapters.telegram.sending import Address, Sender
from bot.adapters.telegram.transport import may_have_arrived
from bot.chat import Platform, Reply, UndeliverableError, UserError

ADMINS = ("creator", "administrator")
# An admin's change is stored before its update is confirmed, so other updates wait for this.
SECONDS_TO_ASK = 3.0
PRIVACY_MODE = (
    "Admins: Telegram's privacy mode hides pastes from me, so results need the submit command. To "
    "mend that, make me an admin; or have my owner turn off Group Privacy in BotFather, then add "
    "me here again."
)

log = logging.getLogger(__name__)


class Reach:
    def __init__(self, client: Client, sender: Sender) -> None:
        self._client = client
        self._sender = sender
        self.platform = Platform(lambda _: True, self._post, self._cannot_read, self._is_admin)

    async def _post(self, channel: str, reply: Reply) -> None:
        try:
            for message in compose(reply):
                await self._sender.send(Address(_id(channel)), message, at_most_once=True)
        except TelegramError as error:
            if not may_have_arrived(error):
                raise UndeliverableError(str(error)) from error
            log.warning("A post in %s may not have arrived: %s", channel, error)

    async def _cannot_read(self, channel: str) -> str:
        try:
            if (await self._client.get_me()).can_read_all_group_messages is not False:
                return ""
            status = await self._client.status_of(_id(channel), self._client.id)
        except TelegramError:
            return ""
        return "" if status in ADMINS else PRIVACY_MODE

    async def _is_admin(self, channel: str, player: str) -> bool:
        try:
            async with asyncio.timeout(SECONDS_TO_ASK):
                return await self._client.status_of(_id(channel), _id(player)) in ADMINS
        except (BadRequest, ChatMigrated, Forbidden):
            return False
        except (TelegramError, TimeoutError):
            raise UserError(
                "Telegram did not tell me who the admins are. Please try again."
            ) from None


def _id(qualified: str) -> int:
    return int(qualified.partition(":")[2])
