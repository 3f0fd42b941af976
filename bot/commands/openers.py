"""Start words."""

from dataclasses import replace

from bot.chat import Audience, Place, Replies, Reply, Usage, bold, code, line
from bot.commands.call import Call, Command
from bot.commands.hints import SUGGESTIONS_SHOWN, TOP
from bot.commands.setup import HARD, STRATEGY, VARIANT, set_up
from bot.commands.wording import SCORE_MEANINGS, game_name, score_text
from bot.solver.game import Game


async def opener(call: Call) -> Replies:
    setup = await set_up(call, follow_game=False)
    position = await call.solver.quickly(Game(setup.variant, setup.hard).position)
    top = call.values.integer("top", SUGGESTIONS_SHOWN)
    advice = await call.solver.advise(position, setup.strategy, top)
    title = bold(f"Best start words for {game_name(setup.variant, setup.hard)}")
    blocks = [line(title, f" ({SCORE_MEANINGS[setup.strategy]})")]
    blocks += [
        line(code(best.word.upper()), f" {score_text(setup.strategy, best.score)}")
        for best in advice.suggestions
    ]
    openers = [{"word": best.word, "score": best.score} for best in advice.suggestions]
    yield Reply(tuple(blocks), data={"strategy": setup.strategy, "openers": openers})


OPENER = Command(
    "opener",
    "The best start words",
    opener,
    Audience.CHANNEL,
    (replace(VARIANT, place=Place.NEXT), HARD, STRATEGY, TOP),
    Usage("opener", named={"variant": "classic"}),
)
