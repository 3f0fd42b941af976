"""Which league a command is about, and what day it is there."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from bot.chat.reply import Block, UserError, line
from bot.commands.context import Context, Services
from bot.league.calendar import likely_first, puzzle_on
from bot.league.names import shown_names
from bot.solver.variants.catalog import DEFAULT
from bot.solver.variants.variant import Rules, VariantError
from bot.store.models import Channel, Member, Selection


@dataclass(frozen=True)
class League:
    """One channel's results in one variant."""

    channel: Channel
    rules: Rules
    first_puzzle: date
    today: date  # in the channel's time zone
    members: list[Member]

    @property
    def puzzle(self) -> int:
        return puzzle_on(self.first_puzzle, self.today)

    @property
    def lost(self) -> int:
        return self.rules.turns + 1

    def selection(self, hard_only: bool = False, by_skill: bool = False) -> Selection:
        unassisted = self.channel.assisted == "unranked"
        return Selection(
            self.channel.channel, self.rules.name, self.lost, hard_only, unassisted, by_skill
        )

    def names(self, players: Iterable[str]) -> dict[str, str]:
        known = {member.player: member.name for member in self.members}
        return shown_names({player: known.get(player, "") for player in players})


async def channel_of(ctx: Context) -> Channel:
    if ctx.event.no_league:
        raise UserError(ctx.event.no_league)
    if ctx.channel is None:
        raise UserError("That belongs to a group's league. Ask me in the group.")
    async with ctx.store.read() as session:
        return await session.channels.get(ctx.channel)


def league_rules(services: Services, channel: Channel, name: str = "") -> Rules:
    """Return the rules of the named variant, or else of the channel's own."""
    known = services.rules
    # The operator may have removed the variant since the channel chose it.
    usual = channel.variant if channel.variant and channel.variant in known else DEFAULT
    name = name or usual
    if name not in known:
        raise VariantError(f"There is no such variant. Choose from {', '.join(known)}.")
    return known[name]


async def league_here(ctx: Context, variant: str = "") -> League:
    """Return the league of the channel that asked, in the variant that the command names."""
    return await open_league(ctx, await channel_of(ctx), variant or ctx.values.text("variant"))


async def open_league(services: Services, channel: Channel, variant: str = "") -> League:
    rules, zone = league_rules(services, channel, variant), ZoneInfo(channel.zone)
    today, first = services.time.astimezone(zone).date(), rules.first_puzzle
    async with services.store.read() as session:
        if first is None:
            pastes = await session.boards.recent_pastes(channel.channel, rules.name)
            days = ((puzzle, time.astimezone(zone).date()) for puzzle, time in pastes)
            first = likely_first(days, today)
        return League(channel, rules, first, today, await session.channels.members(channel.channel))


async def cannot_read(services: Services, channel: str | None, *, once: bool) -> tuple[Block, ...]:
    """Return what the admins must do, if pastes do not reach the bot in this channel."""
    platform = services.platform_of(channel) if channel else None
    if not (channel and platform and (remedy := await platform.cannot_read(channel))):
        return ()
    if once:
        async with services.store.write() as session:
            if not await session.dialogue.first_time("", channel, "cannot read"):
                return ()
    return (line(remedy),)


def game_title(rules: Rules, puzzle: int | None = None) -> str:
    title = rules.share_title or rules.name.capitalize()
    return title if puzzle is None else f"{title} {puzzle:,}"


def score_text(rules: Rules, score: int | None, hard: bool = False) -> str:
    return f"{score if score and score <= rules.turns else 'X'}/{rules.turns}{'*' if hard else ''}"
