"""What a direct message stands for: a command, the answer to a question, a turn or a share."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.assistant import routing
from bot.chat import UserError
from bot.commands.context import Context
from bot.commands.review.lookup import GUESSES_FOLLOW
from bot.commands.setup import Setup, set_up
from bot.parsing.shares import Reading, is_someone_elses
from bot.parsing.typed.colours import is_colours, resembles_colours
from bot.parsing.typed.options import split_words
from bot.parsing.typed.turns import (
    TurnReader,
    example_guess,
    has_squares,
    is_word,
    looks_like_turns,
    split_tokens,
)
from bot.solver.pattern import is_letters, normalise

SMALL_TALK = ("hello", "thanks", "cheers", "please", "okay", "cool", "nice")
CANCELS = ("cancel", "stop")


class Meaning(NamedTuple):
    line: str  # empty for a message that is passed over in silence
    is_answer: bool = False


def cancels(text: str) -> bool:
    return text.strip(" \n/.!").lower() in CANCELS


async def meaning_of(ctx: Context, reading: Reading, asked: str | None) -> Meaning:
    """The command line for the call's message. `asked` is the line of an open question."""
    text = ctx.request.text.strip()
    words = [word.strip() for word in split_words(text)] or [""]
    if words[0].lower() == "/wordle":
        return Meaning(text[len(words[0]) :].strip() or "help")
    at = routing.leading_options(words)
    rest = words[at:] or [""]
    if text.startswith("/") or (
        routing.named(rest[0], ctx.commands) and not routing.is_one_turn(rest)
    ):
        return Meaning(text)
    if asked and await _answers(ctx, asked, " ".join(rest)):
        return Meaning(f"{asked} {text}", is_answer=True)
    if reading.shares or reading.problems:
        is_guess = not any(it.rows for it in reading.shares) and await _is_unfinished(ctx, text)
        return Meaning(f"{'guess' if is_guess else 'analyze'} {text}")
    if looks_like_turns(" ".join(rest)) or await _colours_in(ctx, text):
        return Meaning(f"guess {text}")
    if has_squares(text) and not is_someone_elses(text, ctx.share_formats):
        return Meaning(f"guess {text}")
    if has_squares(text):
        if ctx.request.operator:
            raise UserError("That is a quote or another game's result, which I do not read.")
        return Meaning("")
    if at:
        return Meaning(text)
    return Meaning(await _lone_word_or_chat(ctx, text))


async def _lone_word_or_chat(ctx: Context, text: str) -> str:
    word, length = normalise(text.strip("|")), (await set_up(ctx)).variant.length
    if is_word(word) and len(word) == length and word not in SMALL_TALK:
        return f"guess {text}"
    is_slip = word not in SMALL_TALK and routing.is_misspelt(word, ctx.commands)
    if ctx.request.operator and (is_slip or not is_word(word)):
        return text
    raise UserError(
        "Send me a word and its colours, or paste a result. Say help for more.",
        example=example_guess(length),
    )


def _tokens(ctx: Context, setup: Setup, text: str) -> list[str]:
    return split_tokens(
        text[: routing.MAX_ARGUMENTS_LENGTH], setup.variant.length, ctx.share_formats
    )


async def _is_unfinished(ctx: Context, text: str) -> bool:
    """Whether a grid comes with its words and has no winning row, whatever its header says."""
    rows = await _colours_in(ctx, text)
    return bool(rows) and set(rows[-1]) != {"g"}


async def _colours_in(ctx: Context, text: str) -> list[str]:
    """The colours of each turn, if the text is nothing but turns."""
    setup = await set_up(ctx)
    try:
        turns = TurnReader(setup.variant, False).turns(_tokens(ctx, setup, text))
    except UserError:
        return []
    return [turn.colours for turn in turns]


async def _answers(ctx: Context, asked: str, text: str) -> bool:
    """Whether the text supplies what the question lacks. A whole turn starts afresh."""
    if routing.is_public(asked) and not ctx.request.operator:
        return False  # it was asked in a group, and is answered there
    command, *arguments = asked.split()
    held = arguments[-1] if arguments and "=" not in arguments[-1] else ""
    if command == "guess" and not held:
        return True
    if asked.endswith(GUESSES_FOLLOW):
        # The offer to add guesses is not binding: a paste or a lone word starts something new.
        words = re.findall(r"[^\W\d_]{4,8}", text)
        return not (has_squares(text) or looks_like_turns(text)) and len(words) > 1
    if command != "guess" or not is_letters(held):
        return not looks_like_turns(text) and not (command == "guess" and has_squares(text))
    values = routing.route(routing.with_line(ctx.request, asked)).values
    setup = await set_up(replace(ctx, values=values))
    first, *others = _tokens(ctx, setup, text) or [""]
    if others and (looks_like_turns(text) or has_squares(text)):
        return False
    return is_colours(first) or (resembles_colours(first) and first not in setup.variant.index)
