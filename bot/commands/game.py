"""The player's own game: `guess`, `undo` and `new`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.chat import (
    Block,
    Board,
    Button,
    Option,
    Place,
    Replies,
    Reply,
    Usage,
    UserError,
    bold,
    italic,
    line,
)
from bot.commands import tiles
from bot.commands.call import Call, Command
from bot.commands.hints import SECONDS, TOP, advice_for, suggestion_buttons, weights_for
from bot.commands.mistakes import ConflictHelp, conflict_in, warnings
from bot.commands.setup import HARD, STRATEGY, VARIANT, Setup, latest_game, set_up
from bot.commands.wording import GAP, advice_blocks, advice_data, game_name, word_list, words_left
from bot.parsing.clues import MOST_CLUES
from bot.parsing.turns import TurnReader, example_guess, split_tokens
from bot.solver.clues import Turn
from bot.solver.game import Game
from bot.solver.ranking import Advice, likeliest_first
from bot.store.records import SavedGame

WORDS_SHOWN = 12
ENDINGS = {
    "won": "You won your last game",
    "lost": "Your last game ran out of turns",
    "idle": "Your last game sat idle for over 12 hours",
}


async def guess(call: Call) -> Reply | Replies:
    if await call.replayed():
        return await _show_again(call)
    setup = await set_up(call)
    text = f"{call.values.text('word')} {call.values.text('colours')}"
    tokens = split_tokens(text, setup.variant.length, call.share_formats())
    if len(tokens) > 2 * MOST_CLUES:
        raise UserError(f"That is too many turns; a game has {setup.variant.rules.turns}.")
    reader = TurnReader(setup.variant, setup.high_contrast)
    for token in tokens:
        reader.add(token)
    if len(tokens) == len(reader.words) == 1:
        return await tiles.show_tiles(call, setup, reader.words[0])
    if not (turns := reader.finish()):
        raise UserError("I found no turn in that.", example=example_guess(setup.variant.length))
    return await _play(call, setup, turns)


async def done(call: Call) -> Reply | Replies:
    if await call.replayed():
        return await _show_again(call)
    setup, word = await set_up(call), call.values.text("word")
    async with call.store.read() as session:
        colours = await session.players.draft(call.request.player, word)
    return await _play(call, setup, (Turn(word, colours or tiles.starting_colours(setup, word)),))


async def _play(call: Call, setup: Setup, added: tuple[Turn, ...]) -> Reply | Replies:
    variant, notes = setup.variant, []
    continues = setup.game is not None and setup.game.variant.name == variant.name
    earlier = setup.game.turns if setup.game and continues else ()
    if setup.ended:
        notes.append(f"{ENDINGS[setup.ended]}, so this is a new game.")
    elif setup.game and setup.game.turns and not continues:
        notes.append(f"Your last game was {setup.game.variant.name}, so this is a new game.")
    # A grid is pasted whole each time, with the rows that the game already has.
    if len(added) > 1 and added[: len(earlier)] == earlier:
        added = added[len(earlier) :]
    turns = earlier + added
    if len(turns) > variant.rules.turns:
        raise UserError(
            f"That would make {len(turns)} turns, and a game has {variant.rules.turns}. "
            "To start again:",
            example=Usage("new"),
        )
    if conflict := await call.solver.quickly(conflict_in, variant, turns):
        mend = ConflictHelp(conflict, turns, setup.high_contrast, stored=len(earlier))
        return mend.reply(f"guess {setup.as_options}", setup.profile.revision, call.pressed)
    notes += warnings(variant, turns, len(earlier), setup.hard)
    game = Game(variant, setup.hard, turns)
    return _show(call, await _save(call, setup, game, is_new=not continues), game, notes)


async def undo(call: Call) -> Replies:
    if await call.replayed():
        return await _show_again(call)
    setup = await set_up(call)
    game = await latest_game(call, setup.profile)
    if game is None or not game.turns:
        raise UserError("There is no turn to take back.")
    note = f"Took back {game.turns[-1].word.upper()}."
    game = replace(game, turns=game.turns[:-1])
    return _show(call, await _save(call, setup, game, is_new=False), game, [note])


async def new(call: Call) -> Replies:
    if await call.replayed():
        return await _show_again(call)
    setup = await set_up(call, follow_game=False)
    game = Game(setup.variant, setup.hard)
    return _show(call, await _save(call, setup, game, is_new=True), game, ["New game."])


async def _save(call: Call, setup: Setup, game: Game, is_new: bool) -> Setup:
    """Commit the game, and return the set-up as it now stands."""
    profile, now = setup.profile, call.request.time
    # The revision only rises, so it also serves as a number that no earlier game had.
    number = profile.revision if is_new or profile.game is None else profile.game.number
    saved = SavedGame(number, game.variant.name, game.hard, game.turns, now)
    async with call.write() as session:
        await session.players.save_game(call.request.player, saved, profile.revision)
        await session.dialogue.drop_question(call.request.player)
        if is_new and call.request.operator:
            await session.sweep(now)  # with no server running, nothing else would
    profile = replace(profile, revision=profile.revision + 1, game=saved)
    return replace(setup, profile=profile, variant=game.variant, hard=game.hard, game=game)


async def _show_again(call: Call) -> Replies:
    """An event comes again when its first reply may have been lost in a crash."""
    setup = await set_up(replace(call, revision=None))
    game = await latest_game(call, setup.profile) or Game(setup.variant, setup.hard)
    return _show(call, replace(setup, variant=game.variant, hard=game.hard), game, [])


async def _show(call: Call, setup: Setup, game: Game, notes: Sequence[str]) -> Replies:
    position = await call.solver.quickly(game.position, await weights_for(call, setup))
    level, revision = setup.profile.preferences.help, setup.profile.revision
    turns = f"{len(game.turns)}/{game.variant.rules.turns}"
    blocks: list[Block] = [line(note) for note in notes]
    blocks += [line(italic(f"{game_name(game.variant, game.hard)} · {turns}"))]
    blocks += [Board(game.turns, setup.high_contrast)] if game.turns else []
    advice = Advice(setup.strategy, 1 if game.won else len(position.candidates), (), 0)
    actions = [Button("Undo", "undo", revision)] if game.turns else []
    data: dict[str, Any] = {}
    if game.won:
        blocks.append(line(bold(f"Solved in {len(game.turns)}!")))
        guesses = " ".join(turn.word for turn in game.turns)
        actions.append(Button("Analyse", f'analyze {setup.as_options} guesses="{guesses}"'))
    else:
        blocks += [line("Out of turns. Bad luck!")] if game.over else []
        blocks += words_left(position)
        if level != "count" and game.turns and len(position.candidates):
            ordered = await call.solver.quickly(likeliest_first, position, position.candidates)
            data["words"] = game.variant.spelt(ordered)
            blocks.append(line(word_list(data["words"][:WORDS_SHOWN], len(ordered))))
            if len(ordered) > WORDS_SHOWN or (
                game.variant.rules.rare_weight and position.rare.size
            ):
                typed = " ".join(f"{word}={colours}" for word, colours in game.turns)
                actions.append(Button("More words", f"find variant={game.variant.name} {typed}"))
        if level == "suggestions" and not game.over:
            advice = await advice_for(call, setup, position)
            blocks += [GAP, *advice_blocks(advice, position)]
    data |= advice_data(advice) | {
        "variant": game.variant.name,
        "hard": game.hard,
        "turns": [turn._asdict() for turn in game.turns],
        "state": "won" if game.won else "lost" if game.over else "playing",
        "notes": list(notes),
    }
    buttons = (*suggestion_buttons(setup, advice), *([tuple(actions)] if actions else []))
    replaces = call.request.command == DONE.name
    yield Reply(tuple(blocks), buttons, replaces=replaces, data=data)


GUESS = Command(
    "guess",
    "Add a turn to your game, and see the words left and the best next guess",
    guess,
    options=(
        Option(
            "word",
            "The word you played; alone, it gives tiles to tap",
            place=Place.NEXT,
            ask="Which word did you play, and what colours did it get?",
            private=True,
        ),
        Option(
            "colours",
            "g green, y yellow, x grey, as in xyxxg; or squares, or more turns",
            place=Place.REST,
            private=True,
        ),
        VARIANT,
        HARD,
        STRATEGY,
        TOP,
        SECONDS,
    ),
    example=example_guess(5),
)
DONE = Command(
    "done", "Play the tapped colours", done, options=(tiles.WORD, VARIANT, HARD, STRATEGY)
)
UNDO = Command("undo", "Take back your last turn", undo, example=Usage("undo"))
NEW = Command(
    "new",
    "Start a new game",
    new,
    options=(replace(VARIANT, place=Place.NEXT), HARD, STRATEGY),
    example=Usage("new", {"variant": "classic"}, {"hard": "yes"}),
)
