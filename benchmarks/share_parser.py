"""Time the share parser on hostile messages: `python -m benchmarks.share_parser`."""

import sys
import time
from collections.abc import Callable
from functools import partial

from bot.parsing.shares import ShareFormat, formats_of, read_shares
from bot.parsing.shares.assembly import MAX_RESULTS
from bot.solver.variants.catalog import Catalog

SIZE = 100 * 1024
LIMIT_SECONDS = 0.050
GAMES = Catalog().rules()
FORMATS = (*formats_of(GAMES), ShareFormat("marathon", "Long Haul", 8, 20))
HEADER = "Wordle 1,234 6/6"
MISS, WIN = "⬛🟨⬛⬛🟩", "🟩🟩🟩🟩🟩"
SHARE = f"{HEADER}\n\n" + f"{MISS}\n" * 5 + f"{WIN}\n"
CHAT = "is wordle down for anyone else, or is it just me"

# Each is repeated to fill a message: alone, after a header and after a whole share.
FILLERS = (
    *"🟩⬜1١*:|\n\r >#_wsA\u200b\u00a0",
    *(
        "🟩 ",
        "🟩\n",
        "🟩a",
        "⬛\ufe0f",
        "1,",
        "1 ",
        "1/",
        "1 1/",
        "> \n",
        ">\na\n",
        "> 🟩\n",
        "||a",
    ),
    *("a.", "a.com ", "www.", "http://", "A ", "Aa\n", "#1", "crane ", "||crane||", "skill "),
    *(":agrey:", ":agrey:x", ":agrey:" * 4 + "\n", "<:agrey:1>", ":green_square:", ":red_square:"),
    *("Wordle ", "Wordle 1", "Wordle 1 ", "Wordle 1" + " " * 50, "Wordle 1 1/5 ", "Archive "),
    *("Wordle 1 /", "Wordle 1 " + "(" * 40 + "/", "Wordle" + " " * 40 + "1 " + "_" * 40 + "/"),
    *(f"{HEADER}\n", "Scoredle 1/6", f"{MISS}\n", f"{WIN} crane\n", SHARE),
    *("Connections ", "Connections 1 🟨🟨🟨🟨", "Strands 1 “", "Strands 1 " + "🔵" * 300),
    *("Strands :a1:", "Daily Octordle 1", "I solved the Crossword ", "nytimes.com/mini d=1"),
)


def hostile_messages() -> dict[str, str]:
    """Return messages of SIZE characters, by description."""
    messages = {}
    for filler in FILLERS:
        name = ascii(filler[:20])
        for place, opening in (("alone", ""), ("after header", HEADER), ("after share", SHARE)):
            messages[f"{name} {place}"] = _fill(opening, filler, SIZE)
        # As many results as are read, each with its portion of the filler.
        portion = SIZE // MAX_RESULTS
        messages[f"{name} in every header"] = _fill(HEADER, filler, portion) * MAX_RESULTS
        messages[f"{name} in every share"] = _fill(SHARE, filler, portion) * MAX_RESULTS
        rows = "".join(_fill(f"\n{row} ", filler, portion // 6 - 4) for row in [MISS] * 5 + [WIN])
        messages[f"{name} on every row"] = f"\n{HEADER}{rows}" * MAX_RESULTS
    return messages


def best_seconds(work: Callable[[], object], calls: int = 1) -> float:
    """Return the processor time of one call, from the best of three rounds."""
    rounds = []
    for _ in range(3):
        start = time.process_time()
        for _ in range(calls):
            work()
        rounds.append((time.process_time() - start) / calls)
    return min(rounds)


def main() -> int:
    """Print the timings, and fail if any hostile message is over the limit."""
    prose = _fill("", CHAT, SIZE)
    baseline = best_seconds(lambda: [character.isalpha() for character in prose], calls=5)
    timings = {
        name: best_seconds(partial(read_shares, text, FORMATS, GAMES))
        for name, text in hostile_messages().items()
    }
    for name, text in (("ordinary chat", CHAT), ("ordinary share", SHARE)):
        seconds = best_seconds(partial(read_shares, text, FORMATS, GAMES), calls=1000)
        print(f"{name}: {seconds * 1e6:.1f} µs")
    print(f"baseline, one Python step for each of {SIZE} characters: {baseline * 1e3:.1f} ms")
    print(f"slowest of {len(timings)} hostile messages:")
    for name in sorted(timings, key=timings.__getitem__, reverse=True)[:5]:
        print(f"  {timings[name] * 1e3:5.1f} ms  {timings[name] / baseline:4.1f}x baseline  {name}")
    return int(max(timings.values()) > LIMIT_SECONDS)


def _fill(opening: str, filler: str, size: int) -> str:
    return (opening + filler * (size // len(filler) + 1))[:size]


if __name__ == "__main__":
    sys.exit(main())
