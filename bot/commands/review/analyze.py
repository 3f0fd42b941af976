"""`analyze`: the post-game review."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.chat import Audience, File, Kind, Option, Place, Question, Replies, Reply, UserError, line
from bot.commands import files, sharing
from bot.commands.context import Call, Command
from bot.commands.review.grid import analyse_grid, archived_answer, asking_for_guesses, home_channel
from bot.commands.review.lookup import EXAMPLE, Subject, find_subject, subject_of
from bot.commands.setup import HARD, VARIANT
from bot.league.names import isolated, shortened
from bot.parsing.shares import Share, may_hold_words
from bot.parsing.typed.options import Values
from bot.solver.clues import Turn, find_conflict
from bot.solver.game import Game
from bot.solver.pattern import score

if TYPE_CHECKING:  # it loads the compiler, which other commands must not wait for
    from bot.commands.review.wording import Presentation

ASK = "Paste your result, or send the words that you played."


async def analyze(call: Call) -> Replies:
    png_path, subject = files.output_path(call, "png"), await find_subject(call)
    if subject is None:
        error = {"error": f"{ASK} Example: {EXAMPLE.typed}"}
        yield Reply((line(ASK),), question=Question("analyze", "crane moist shout"), data=error)
        return
    if not subject.words:
        if png_path:
            raise UserError("The card needs your guesses too.", example=EXAMPLE)
        yield await analyse_grid(call, subject)
        return
    shown, file = await _reviewed(call, subject), None
    await _attach_skill(call, subject, shown)
    if png_path or not call.request.operator:
        file = File("review.png", await call.solver.think(shown.png, True))
    if png_path and file:
        with files.writing(png_path):
            png_path.write_bytes(file.content)
    typed = f"share-review {subject.as_arguments} guesses={','.join(subject.words)}"
    buttons = sharing.share_buttons(typed, await home_channel(call, subject))
    blocks = (*map(line, subject.notes), *shown.blocks())
    reply = Reply(blocks, (buttons,) * bool(buttons), file, data=shown.data())
    if subject.is_win_assumed:
        note = f"I assumed that you won with {subject.words[-1].upper()}. If not, send every guess."
        reply = replace(reply, blocks=(*blocks, line(note)))
        reply = asking_for_guesses(reply, replace(subject, answer=None), "Correct my guesses")
    yield reply


async def share_review(call: Call) -> Replies:
    subject = await find_subject(call)
    assert subject
    shown = await _reviewed(call, subject)
    from bot.pictures.canvas import can_draw

    name = call.request.name
    named = replace(shown, title=f"{isolated(shortened(name))}: {shown.title}")
    card = named if can_draw(name) else shown
    file = File("review.png", await call.solver.think(card.png, False))
    await sharing.claim_share(call)
    yield sharing.shared(call, Reply(tuple(named.letterless_blocks()), file=file))


async def attach_skill_to(call: Call, share: Share) -> None:
    """Review a pasted result that came with its guesses, for the skill board alone."""
    subject = await subject_of(call, share)
    await _attach_skill(call, subject, await _reviewed(call, subject))


async def _attach_skill(call: Call, subject: Subject, shown: "Presentation") -> None:
    game, skill = shown.review.game, shown.review.skill
    if subject.puzzle is not None and skill is not None and game.over:
        async with call.store.write() as session:
            await session.results.attach_skill(
                call.request.player,
                game.variant.name,
                subject.puzzle,
                subject.rows,
                game.hard,
                skill,
            )


async def _reviewed(call: Call, subject: Subject) -> "Presentation":
    from bot.commands.review.wording import Presentation
    from bot.solver.review.grading import review

    setup, answer = subject.setup, subject.answer
    game = Game(setup.variant, setup.hard, tuple(map(Turn, subject.words, subject.rows)))
    if answer is None:
        archived, is_over = await archived_answer(call, subject)
        if (
            archived
            and is_over
            and all(score(it.word, archived) == it.colours for it in game.turns)
        ):
            answer = archived
        elif conflict := await call.solver.quickly(find_conflict, game.variant, game.turns):
            raise UserError(
                f"Row {conflict.turn + 1} does not match: no word gives those colours for "
                f"{subject.words[conflict.turn].upper()} and the rows before it."
            )
    reviewed = await call.solver.think(review, game, answer)
    title = subject.title if game.over else "Your game so far"
    return Presentation(reviewed, title, setup.high_contrast)


def _exposure(values: Values) -> tuple[Audience, bool]:
    has_words = "guesses" in values or "answer" in values or may_hold_words(values.text("share"))
    return Audience.PLAYER, has_words


_OPTIONS = (
    Option(
        "share",
        "Your pasted result; with none, your latest",
        place=Place.REST,
        form="Your result (empty for your latest)",
        private=True,
    ),
    Option(
        "guesses", "The words you played, in order", form="Your guesses, in order", private=True
    ),
    Option("answer", "The answer, if your guesses do not end in it", private=True),
    Option(
        "puzzle",
        "The puzzle's number, if the grid has no header",
        Kind.INTEGER,
        bounds=(0, 9_999_999),
    ),
    Option("png", "A file to save the review's card to", Kind.FILE, in_chat=False),
    VARIANT,
    HARD,
)
ANALYZE = Command(
    "analyze",
    "Review a finished game: skill, luck and the best guess at each turn",
    analyze,
    options=_OPTIONS,
    example=EXAMPLE,
    menu="Analyse",
    exposure=_exposure,
)
SHARE_REVIEW = Command(
    "share-review",
    "Post a review in the channel, without its letters",
    share_review,
    Audience.CHANNEL,
    (*(replace(option, private=False) for option in _OPTIONS), sharing.TO),
)
