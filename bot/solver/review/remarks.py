"""What is worth pointing out about a turn: an ignored clue, a trap, a good probe."""

from bot.solver.review.grading import ReviewedTurn

NEGLIGIBLE = 0.05  # guesses
SMALLEST_TRAP = 4


def ignored_clue(reviewed: ReviewedTurn) -> str | None:
    """A known clue that a costly guess went against. A good probe may do so on purpose."""
    clues, word = reviewed.position.clues, reviewed.turn.word
    if reviewed.penalty <= NEGLIGIBLE:
        return None
    known, greens = clues.known_counts(), clues.greens()
    for earlier, colours in clues.turns:
        for column, (letter, colour) in enumerate(zip(earlier, colours, strict=True)):
            if colour == "x" and word.count(letter) > known[letter]:
                another = "another " if known[letter] else ""
                return f"{another}{letter.upper()} was already ruled out"
            if colour != "g" and word[column] == letter:
                return f"{letter.upper()} was known not to be letter {column + 1}"
    # Leaving known letters out is how a probe makes room, so it counts only with few words left.
    if reviewed.before <= 2 or reviewed.position.hard or reviewed.penalty > 0.25:
        for column, letter in sorted(greens):
            if word[column] != letter:
                return f"letter {column + 1} was known to be {letter.upper()}"
        for letter, count in known.items():
            if word.count(letter) < count:
                return f"{letter.upper()} was known to be in the word"
    return None


def trap(reviewed: ReviewedTurn) -> tuple[str, int] | None:
    """A pattern such as `_ight` that most of the words left fit, and how many do."""
    position = reviewed.position
    if not SMALLEST_TRAP <= reviewed.before <= 30:
        return None
    words = position.variant.spelt(position.candidates)
    shapes = [word[:gap] + "_" + word[gap + 1 :] for word in words for gap in range(len(word))]
    shape = max(shapes, key=shapes.count)
    count = shapes.count(shape)
    return (shape, count) if count >= max(SMALLEST_TRAP, 0.7 * len(words)) else None


def is_good_probe(reviewed: ReviewedTurn) -> bool:
    position = reviewed.position
    return (
        reviewed.skill is not None
        and reviewed.before > 2
        and reviewed.penalty <= NEGLIGIBLE
        and reviewed.turn.word not in position.variant.spelt(position.fitting)
    )
