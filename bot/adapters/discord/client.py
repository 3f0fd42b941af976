"""The Discord client: takes each event to the assistant and its replies back."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

import discord

from bot.adapters.discord import events, forms
from bot.adapters.discord.drafts import AskingButton, TokenButton
from bot.adapters.discord.sending import (
    NETWORK_ERRORS,
    CommandDestination,
    Destination,
    MessageDestination,
    PressDestination,
    deliver,
)
from bot.adapters.discord.tree import Tree
from bot.assistant import Assistant, RetryLaterError
from bot.chat import Audience, Request, Response

log = logging.getLogger(__name__)

# Seconds between tries while storage is locked or full. Discord never sends a message again,
# so a paste waits for about ten minutes; a person who is waiting for a reply can ask again.
PASTE_PAUSES = (1, 2, 4, 8, 15, 30, 60, 120, 120, 120, 120)
WAITING_PAUSES = (0.5, 1)
# An unexpected error may pass too, but one that does not would fill the log with tracebacks.
RETRIES_AFTER_A_FAULT = 2
# Together these keep a shutdown within five seconds.
SECONDS_TO_FINISH = 4.0
SECONDS_TO_APOLOGISE = 1.0

RESTARTING = "Sorry, I am restarting and could not finish my reply. I will be back in a moment."
FAILED = "Sorry, something went wrong and I could not finish my reply."
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,  # reacting and replying both need it
)


class Client(discord.Client):
    """One connection to Discord on behalf of an assistant."""

    def __init__(self, assistant: Assistant, *, message_content: bool = True) -> None:
        super().__init__(
            # `guilds` is what tells the bot a thread's parent.
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._assistant = assistant
        self._in_flight: set[asyncio.Task[object]] = set()
        self.tree = Tree(self, assistant, self.on_command, self.on_menu)
        self.add_dynamic_items(TokenButton, AskingButton)

    async def setup_hook(self) -> None:
        """Register the commands, once for each login."""
        try:
            await self.tree.sync_if_changed()
        except discord.app_commands.CommandSyncFailure as error:
            # Another try would fail alike, and pastes and the older commands still work.
            log.error("Discord refused the commands: %s", error)

    async def on_ready(self) -> None:
        """Tell the operator how to add the bot to a server."""
        invite = discord.utils.oauth_url(str(self.application_id), permissions=PERMISSIONS)
        log.info("Connected to Discord as %s. Invite link: %s", self.user, invite)

    async def on_message(self, message: discord.Message) -> None:
        """Take what a person said, which may be a share or only chat."""
        # Without the message-content intent, most messages in a server arrive empty.
        if not (message.content and events.is_own_words(message)):
            return
        with self._working():
            pauses = WAITING_PAUSES if events.is_direct(message) else PASTE_PAUSES
            await self._answer(events.message_request(message), MessageDestination(message), pauses)

    async def on_command(
        self, interaction: discord.Interaction, command: str, arguments: Mapping[str, str]
    ) -> None:
        """Take a slash command."""
        request = events.command_request(interaction, command, arguments)
        destination = CommandDestination(interaction, self._assistant.audience(request))
        await self._interact(request, destination)

    async def on_menu(
        self, interaction: discord.Interaction, command: str, target: discord.Message
    ) -> None:
        """Take a command from a message's menu."""
        request = events.menu_request(interaction, command, target)
        await self._interact(request, CommandDestination(interaction, Audience.PLAYER))

    async def on_press(self, interaction: discord.Interaction, token: str, typed: str = "") -> None:
        """Take a press of a button."""
        request = events.press_request(interaction, token, typed)
        await self._interact(request, PressDestination(interaction))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Take a submitted form; discord.py routes every other kind of interaction itself."""
        if interaction.type is not discord.InteractionType.modal_submit:
            return
        form, values = forms.submitted(interaction)
        if form.startswith(forms.COMMAND_PREFIX):
            await self.on_command(interaction, form.removeprefix(forms.COMMAND_PREFIX), values)
        elif form.startswith(forms.ANSWER_PREFIX):
            token = form.removeprefix(forms.ANSWER_PREFIX)
            await self.on_press(interaction, token, values.get(forms.ANSWER_FIELD, ""))

    async def drain(self) -> None:
        """Let replies in flight finish for a few seconds, then cut the rest short."""
        await self._wait_for_replies(SECONDS_TO_FINISH)
        for task in self._in_flight:
            task.cancel()
        await self._wait_for_replies(SECONDS_TO_APOLOGISE)
        for task in self._in_flight:
            task.cancel()

    async def _wait_for_replies(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._in_flight:
                    await asyncio.wait(self._in_flight)

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Count the current task among those that a shutdown waits for."""
        task = asyncio.current_task()
        assert task is not None
        self._in_flight.add(task)
        try:
            yield
        finally:
            self._in_flight.discard(task)

    async def _interact(
        self, request: Request, destination: CommandDestination | PressDestination
    ) -> None:
        with self._working():
            try:
                await destination.acknowledge()
            except NETWORK_ERRORS as error:
                # The player is shown a failure and will try again, so nothing may be written.
                log.warning("Could not acknowledge %s: %s", request.event, error)
                return
            await self._answer(request, destination, WAITING_PAUSES)

    async def _answer(
        self, request: Request, destination: Destination, pauses: Sequence[float]
    ) -> None:
        """Reply to a request; whatever goes wrong, a player who is waiting is told."""
        try:
            await deliver(await self._accept(request, pauses), destination)
            await destination.finish()
        except RetryLaterError as error:
            log.error("Gave up on %s: %s", request.event, error)
            await _apologise(destination, str(error))
        except NETWORK_ERRORS as error:
            log.warning("Could not answer %s: %s", request.event, error)
            await _apologise(destination, FAILED)
        except asyncio.CancelledError:
            await _apologise(destination, RESTARTING)
            raise
        except Exception:
            await _apologise(destination, FAILED)
            raise

    async def _accept(self, request: Request, pauses: Sequence[float]) -> Response:
        for retries, pause in enumerate(pauses):
            try:
                return await self._assistant.accept(request)
            except RetryLaterError:
                log.warning("Storage is busy; trying %s again in %g s", request.event, pause)
            except Exception:
                if retries >= RETRIES_AFTER_A_FAULT:
                    raise
                log.exception("Could not take %s; trying again in %g s", request.event, pause)
            await asyncio.sleep(pause)
        return await self._assistant.accept(request)


async def _apologise(destination: Destination, text: str) -> None:
    try:
        await destination.notify(text)
    except NETWORK_ERRORS as error:
        log.warning("Could not tell a player of a failure: %s", error)
