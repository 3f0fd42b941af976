"""Reads the intent of a stored button, question or held reply, from this release or an older."""

from dataclasses import replace

from bot.assistant.routing import command_of
from bot.chat.command import Intent
from bot.parsing.typed.options import bind

HELD = "held reply"  # the command of an intent that only keeps a reply, and never runs


def read_stored(text: str) -> Intent:
    if text.startswith("{"):
        return Intent.from_json(text)
    # Release 0.1.0 stored command lines, with marks for the rest.
    if text.startswith("#held "):
        return Intent.of(HELD, reply=text.removeprefix("#held "))
    asks = ""
    if text.startswith("#asks "):
        asks, _, text = text.removeprefix("#asks ").partition("\n")
    name, _, arguments = text.removesuffix("#guesses").partition(" ")
    intent = Intent(name, asks=asks, awaits="guesses" if text.endswith("#guesses") else "")
    return replace(intent, values=bind(command_of(intent).options, arguments))
