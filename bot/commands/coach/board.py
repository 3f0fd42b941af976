"""A game as its player sees it: the board, the words left and the best next guesses."""

from collections.abc import Sequence
from typing import Any

from bot.chat.command import Intent
from bot.chat.reply import Block, Board, Button, Reply, bold, italic, line
from bot.commands.coach.hints import advice_for, suggestion_buttons, weights_for
from bot.commands.coach.mistakes import spelt
from bot.commands.context import Context
from bot.commands.setup import Setup
from bot.commands.wording import GAP, advice_blocks, advice_data, game_name, word_list, words_left
from bot.solver.game import Game
from bot.solver.ranking import Advice, likeliest_first

WORDS_SHOWN = 12


async def show_game(
    ctx: Context, setup: Setup, game: Game, notes: Sequence[str], afterword: str = ""
) -> Reply:
    position = await ctx.solver.quickly(game.position, await weights_for(ctx, setup))
    level, revision = setup.profile.preferences.help, setup.profile.revision
    turns = f"{len(game.turns)}/{game.variant.rules.turns}"
    blocks: list[Block] = [line(note) for note in notes]
    blocks += [line(italic(f"{game_name(game.variant, game.hard)} · {turns}"))]
    blocks += [Board(game.turns, setup.high_contrast)] if game.turns else []
    advice = Advice(setup.strategy, 1 if game.won else len(position.candidates), (), 0)
    actions = [Button("Undo", Intent("undo"), revision)] if game.turns else []
    data: dict[str, Any] = {}
    if game.won:
        blocks.append(line(bold(f"Solved in {len(game.turns)}!")))
        guesses = " ".join(turn.word for turn in game.turns)
        actions.append(Button("Analyse", setup.intent("analyze", guesses=guesses)))
    else:
        if game.over:
            blocks.append(line("Out of turns. Bad luck!"))
            actions.append(Button("Analyse", setup.intent("analyze", share=spelt(game.turns))))
        blocks += words_left(position)
        if level != "count" and game.turns and len(position.candidates):
            ordered = await ctx.solver.quickly(likeliest_first, position, position.candidates)
            data["words"] = game.variant.spelt(ordered)
            blocks.append(line(word_list(data["words"][:WORDS_SHOWN], len(ordered))))
            if len(ordered) > WORDS_SHOWN or (game.variant.has_rare and position.rare.size):
                find = Intent.of("find", variant=game.variant.name, clues=spelt(game.turns))
                actions.append(Button("More words", find))
        if level == "suggestions" and not game.over:
            advice = await advice_for(ctx, setup, position)
            blocks += [GAP, *advice_blocks(advice, position)]
    blocks += [GAP, line(italic(afterword))] if afterword else []
    data |= advice_data(advice) | {
        "variant": game.variant.name,
        "hard": game.hard,
        "turns": [turn._asdict() for turn in game.turns],
        "state": "won" if game.won else "lost" if game.over else "playing",
        "notes": list(notes),
    }
    buttons = (*suggestion_buttons(setup, advice), *([tuple(actions)] if actions else []))
    replaces = ctx.intent.command == "done"
    return Reply(tuple(blocks), buttons, replaces=replaces, data=data)
