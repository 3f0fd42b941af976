"""Forms (Discord's modals), known by their ids alone so that they outlive a restart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import discord
from discord import ui

from bot.chat.command import Option, Place

COMMAND_PREFIX = "wordle-form:"
ANSWER_PREFIX = "wordle-answer:"
ANSWER_FIELD = "answer"
MAX_HEADING_LENGTH = 45
MAX_DESCRIPTION_LENGTH = 100


def command_form(command: str, title: str, options: Sequence[Option]) -> ui.Modal:
    """Build a form with a field for each option, any of which may be left empty."""
    fields = (
        _field(option.name, option.form, option.summary, paragraph=option.place is Place.REST)
        for option in options
    )
    return _form(COMMAND_PREFIX + command, title, fields)


def answer_form(token: str, title: str, prompt: str) -> ui.Modal:
    """Build a form with one field, for the text that a button asks for."""
    label, description = (prompt, "") if len(prompt) <= MAX_HEADING_LENGTH else (title, prompt)
    field = _field(ANSWER_FIELD, label, description, required=True)
    return _form(ANSWER_PREFIX + token, title, [field])


def submitted(interaction: discord.Interaction) -> tuple[str, dict[str, str]]:
    """Return the id of a submitted form, and the fields that were filled in, by name."""
    form: Mapping[str, Any] = interaction.data or {}
    return form["custom_id"], dict(_filled(form["components"]))


def _filled(components: Iterable[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if value := (component.get("value") or "").strip():
            yield component["custom_id"], value
        # A field comes wrapped in its label or in a row.
        inner = component.get("component")
        yield from _filled([inner] if inner else component.get("components", ()))


def _field(
    name: str, label: str, description: str, *, paragraph: bool = False, required: bool = False
) -> ui.Label[ui.Modal]:
    style = discord.TextStyle.paragraph if paragraph else discord.TextStyle.short
    return ui.Label(
        text=label[:MAX_HEADING_LENGTH],
        description=None if description in ("", label) else description[:MAX_DESCRIPTION_LENGTH],
        component=ui.TextInput(custom_id=name, style=style, required=required),
    )


def _form(custom_id: str, title: str, fields: Iterable[ui.Label[ui.Modal]]) -> ui.Modal:
    form = ui.Modal(title=title[:MAX_HEADING_LENGTH], custom_id=custom_id)
    for field in fields:
        form.add_item(field)
    # discord.py keeps a live modal until it is submitted, and Discord never reports a dismissal.
    form.stop()
    return form
