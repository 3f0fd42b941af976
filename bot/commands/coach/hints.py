"""Help that changes no game: `find` and `suggest`."""

from dataclasses import dataclass, replace

from bot.chat.command import Intent, Kind, Option, Place
from bot.chat.reply import Block, Button, Reply, Usage, italic, line
from bot.commands.assistance import note_help
from bot.commands.coach.mistakes import ConflictHelp, check_length, conflict_in, warnings
from bot.commands.context import Command, Context, Think
from bot.commands.setup import HARD, PAGE, STRATEGY, VARIANT, Setup, leading_variant, set_up
from bot.commands.wording import (
    GAP,
    Page,
    advice_blocks,
    advice_data,
    game_name,
    in_rows,
    word_list,
    words_left,
)
from bot.parsing.typed.clues import EXAMPLE, read_clues
from bot.parsing.typed.turns import split_tokens
from bot.solver.clues import Clues
from bot.solver.game import Game, Position
from bot.solver.history import weights_after
from bot.solver.pattern import alphabetical
from bot.solver.ranking import Advice, likeliest_first
from bot.solver.search.budget import DEFAULT_SECONDS
from bot.solver.variants.variant import Weights

SUGGESTIONS_SHOWN = 5
WORDS_ON_A_PAGE = 100
CLUES = Option(
    "clues",
    "Turns (crane xyxxg) or letters (1=b contains=o not=plum); none uses your game",
    place=Place.REST,
    private=True,
)
TOP = Option("top", "How many guesses to list", Kind.INTEGER, bounds=(1, 100))
SECONDS = Option(
    "seconds", "How long to search; at most 10 in chat", Kind.NUMBER, bounds=(0.01, 86_400)
)
MAX_SECONDS_IN_CHAT = 10


@dataclass(frozen=True)
class _Asked:
    setup: Setup
    position: Position
    typed: str  # the clues, for a button to repeat
    own_game: bool
    notes: list[str]

    @property
    def game(self) -> Game:
        return Game(self.setup.variant, turns=self.position.clues.turns)

    @property
    def heading(self) -> list[Block]:
        name = game_name(self.setup.variant, self.setup.hard)
        source = " · your game" if self.own_game and self.position.clues.turns else ""
        return [*map(line, self.notes), line(italic(name + source)), *words_left(self.position)]


async def _ask(ctx: Context) -> _Asked | Reply:
    """Read the clues, or take the player's game. Turns that conflict give a reply instead."""
    name, text = leading_variant(ctx.values.text("clues"), ctx.solver.catalog.names())
    setup = await set_up(ctx, name)
    variant, game, notes = setup.variant, setup.game, []
    formats = ctx.share_formats
    tokens = split_tokens(text, variant.length, formats)
    if tokens:
        check_length(tokens, variant, formats)
        clues = read_clues(tokens, variant, setup.high_contrast)
        notes = warnings(variant, clues.turns, 0, hard=False)
    else:
        clues = Clues(game.turns if game and game.variant.length == variant.length else ())
        notes = ["Your last game is over, so this is for a new one."] if setup.ended else []
    if conflict := await ctx.solver.quickly(conflict_in, variant, clues.turns):
        letters = Clues(clues.turns) != clues
        reply = ConflictHelp(conflict, clues.turns, setup.high_contrast).reply(
            lambda turns: setup.intent(ctx.intent.command, clues=turns), None, ctx.pressed
        )
        # A button would repeat only the turns.
        return replace(reply, buttons=()) if letters else reply
    position = await ctx.solver.quickly(
        Position.of, variant, clues, setup.hard, await weights_for(ctx, setup)
    )
    typed = " ".join(tokens or [f"{word}={colours}" for word, colours in clues.turns])
    return _Asked(setup, position, typed or f"-e {'.' * variant.length}", not tokens, notes)


async def find(ctx: Context) -> Reply:
    asked = await _ask(ctx)
    if isinstance(asked, Reply):
        return asked
    position, variant = asked.position, asked.setup.variant
    ranked = ctx.values.switch("rank", True)
    words, rare = await ctx.solver.quickly(_listed, position, ranked)
    data = {"count": len(words), "words": words, "rare": rare, "widened": position.widened}
    if not ctx.values.switch("words", True):
        return Reply(tuple(asked.heading), data={**data, "words": [], "rare": []})
    await note_help(ctx, [asked.game])
    shown = words + rare if variant.has_rare or not words else words
    # A terminal scrolls, so it needs no pages unless it asks for one.
    whole = ctx.sender.operator and "page" not in ctx.values
    size = len(shown) + 1 if whole else WORDS_ON_A_PAGE
    page = Page.of(shown, ctx.values.integer("page", 1), size)
    likely = max(0, len(words or rare) - (page.number - 1) * size)
    blocks = asked.heading
    blocks += [line(word_list(page.items[:likely]))] if page.items[:likely] else []
    blocks += (
        [line(italic("Rare: "), word_list(page.items[likely:]))] if page.items[likely:] else []
    )
    again = Intent.of("find", variant=variant.name, rank=ranked, clues=asked.typed)
    replaces = ctx.pressed and "page" in ctx.values
    return Reply((*blocks, *page.footer), page.buttons(again), replaces=replaces, data=data)


def _listed(position: Position, ranked: bool) -> tuple[list[str], list[str]]:
    likely, rare = (
        position.variant.spelt(likeliest_first(position, words))
        if ranked
        else sorted(position.variant.spelt(words), key=alphabetical)
        for words in (position.likely, position.rare)
    )
    return likely, rare


async def suggest(ctx: Context) -> Reply:
    asked = await _ask(ctx)
    if isinstance(asked, Reply):
        return asked
    await note_help(ctx, [asked.game])
    advice = await advice_for(ctx, asked.setup, asked.position)
    # A suggestion's button adds to the player's game, so it must be for that game.
    game = asked.setup.game
    is_playable = asked.own_game and (game is None or game.variant is asked.setup.variant)
    buttons = suggestion_buttons(asked.setup, advice) if is_playable else ()
    return Reply(
        (*asked.heading, GAP, *advice_blocks(advice, asked.position)),
        buttons,
        data=advice_data(advice),
    )


async def weights_for(ctx: Context, setup: Setup) -> Weights:
    uses_history = setup.profile.preferences.history
    past = await ctx.store.past_answers(setup.variant.rules, ctx.time) if uses_history else ()
    return await ctx.solver.quickly(weights_after, setup.variant, past)


async def advice_for(ctx: Context, setup: Setup, position: Position) -> Advice:
    top = ctx.values.integer("top", SUGGESTIONS_SHOWN)
    seconds = ctx.values.number("seconds", DEFAULT_SECONDS)
    if not ctx.sender.operator:
        seconds = min(seconds, MAX_SECONDS_IN_CHAT)
    advice = await ctx.solver.advise(position, setup.strategy, top, seconds)
    if advice.count > 2 or "top" in ctx.values or not advice.suggestions:
        return advice
    # With so few words left, the guesses that rank below them are only noise.
    best, *others = advice.suggestions
    left = position.variant.spelt(position.candidates)
    return replace(advice, suggestions=(best, *(other for other in others if other.word in left)))


def suggestion_buttons(setup: Setup, advice: Advice) -> tuple[tuple[Button, ...], ...]:
    """Return a button for each suggestion's tiles, three to a row so as to fit a phone."""
    buttons = [
        Button(
            suggestion.word.upper(),
            setup.intent("guess", strategy=setup.strategy, word=suggestion.word),
            setup.profile.revision,
            primary=not place,
        )
        for place, suggestion in enumerate(advice.suggestions[:6])
    ]
    return (*in_rows(buttons[:3]), *in_rows(buttons[3:]))


FIND = Command(
    "find",
    "List the words that fit some clues, likeliest first",
    Think(find),
    options=(
        CLUES,
        Option("words", "List the words, and not only count them", Kind.SWITCH),
        Option("rank", "Put the likeliest first, instead of A to Z", Kind.SWITCH),
        VARIANT,
        HARD,
        PAGE,
    ),
    example=EXAMPLE,
)
SUGGEST = Command(
    "suggest",
    "Rank the best next guesses for some clues, or for your game",
    Think(suggest),
    options=(CLUES, TOP, SECONDS, VARIANT, HARD, STRATEGY),
    example=Usage("suggest", {"clues": "crane xyxxg"}),
)
