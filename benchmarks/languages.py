"""How a variant does on its real game's answers: `python -m benchmarks.languages VARIANT ANSWERS`.

ANSWERS has a word a line. The lists are not built from it.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import report, run_program
from bot.solver import load_variant


def main(name: str, path: Path) -> None:
    variant = load_variant(name)
    answers = variant.plain(path.read_text(encoding="utf-8")).split()
    listed = [word for word in answers if word in variant.index]
    places = [variant.index[word] for word in listed]
    for kind, count in (
        ("listed", len(listed)),
        ("listed and not blocked", sum(place < variant.suggestable for place in places)),
        ("likely", variant.likely[places].sum()),
    ):
        print(f"{kind}: {count / len(answers):.1%} of {len(answers):,}")
    with tempfile.TemporaryDirectory() as home:
        Path(home, "listed").write_text("\n".join(listed), encoding="utf-8")
        for vocabulary in ("all", "everyday"):
            options = ("--variant", name, "--answers", "listed", "--vocabulary", vocabulary)
            played = run_program(home, "simulate", *options)
            mean, lost = played.data["mean"], len(played.data["failed"])
            report(f"{vocabulary} words: mean {mean:.4f}, {lost} lost", played.seconds, None)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
