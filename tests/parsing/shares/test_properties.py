"""Generated shares survive any mix of forms, and no text breaks the parser."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.shares import Reading, Share, ShareFormat, read_shares, without_headers
from bot.parsing.squares import normalise

ALPHABETS = {
    ShareFormat("wordle", "Wordle", 5, 6): "aeilnrst",
    ShareFormat("scholardle", "Scholardle", 6, 6): "aeilnrst",
    ShareFormat("russian", "Слово дня", 4, 9): "авелнорт",
    ShareFormat("marathon", "Long Haul", 8, 20): "aéiñorst",
}
FORMATS = tuple(ALPHABETS)
PALETTES = (
    "🟩🟨⬛",
    "🟧🟦⬜",
    ("🟩", "🟨", "⬜\ufe0f"),
    (":green_square:", ":yellow_square:", ":black_large_square:"),
    (":large_orange_square:", ":large_blue_square:", ":white_large_square:"),
)
DIGITS = ("0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹", "০১২৩৪৫৬৭৮৯")
NEIGHBOURS = (
    "",
    "so little 🟨 for me",
    "that makes 5/6 days this week",
    "https://www.nytimes.com/games/wordle/index.html",
    "WordleBot\nSkill 92/99\nLuck 45/99",
    "Connections\nPuzzle #612\n🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪",
    "#Tradle #702 2/6\n🟩🟩🟩🟨⬜\n🟩🟩🟩🟩🟩",
    "> Wordle 1,100 2/6\n> ⬛⬛⬛⬛🟩\n> 🟩🟩🟩🟩🟩",
)
FRAGMENTS = (
    *"🟩🟨⬛🟪\n *|>:/\\İß²٣x",
    *("Wordle ", "Scoredle ", "Слово дня ", "1,234 ", "3/6", "X/6", "1/6", "2/9", "Archive "),
    *("🟩🟩🟩🟩🟩", "⬛🟨⬛⬛⬛", "crane", "||İİİİİ||", ":agrey:", "Wordle 1 2/6\n"),
)
quick = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def colours(guess, answer):
    unmatched = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    row = ""
    for letter, wanted in zip(guess, answer, strict=True):
        row += "g" if letter == wanted else "y" if unmatched[letter] > 0 else "x"
        unmatched[letter] -= letter != wanted
    return row


def random_game(random, form):
    def word():
        return "".join(random.choices(ALPHABETS[form], k=form.length))

    answer = word()
    score = random.choice([None, *range(2, form.turns + 1)])
    guesses = []
    while len(guesses) < (score or form.turns):
        guesses += {word()} - {answer}
    if score:
        guesses[-1] = answer
    return Share(
        variant=form.variant,
        puzzle=random.choice([0, random.randrange(1000), random.randrange(1000, 20000)]),
        score=score,
        hard=random.random() < 0.5,
        archive=random.random() < 0.2,
        rows=tuple(colours(guess, answer) for guess in guesses),
        guesses=random.choice([None, tuple(guesses)]),
    )


def write_header(random, form, share):
    number = f"{share.puzzle:,}".replace(",", random.choice(["", *",.’\u00a0\u202f٬"]))
    number = number.translate(str.maketrans(DIGITS[0], random.choice(DIGITS)))
    star = random.choice(["*", "\\*"]) if share.hard else ""
    header = (
        f"{form.title} {random.choice(['', '#'])}{number}{random.choice([' ', ' 🎉 '])}"
        f"{share.score or 'X'}/{form.turns}{star}"
    )
    mark = random.choice(["", "", "*", "**", "__", "~~", "`", "||"])
    archive = "Archive March 20, 2024\n" if share.archive else ""
    header = random.choice([header, header.lower()])
    return archive + mark + header + mark


def write_grid(random, share):
    palette = dict(zip("gyx", random.choice(PALETTES), strict=True))
    space, mark = random.choice(["", "", " "]), random.choice(["", "", "||", "`", "**"])
    rows = [mark + space.join(map(palette.get, row)) + mark for row in share.rows]
    row_end = random.choice(["\n", "\n\n", "  \n  ", " "])
    if share.guesses is None:
        remark = random.choice(["", " 😬", " <- what was I thinking"])
        return random.choice([row_end, ""]).join(rows) if not remark else (remark + "\n").join(rows)
    style, case = random.choice(["{}", "||{}||", "||`{}`||", ">!{}!<"]), random.choice("aA")
    words = [style.format(word.upper() if case == "A" else word) for word in share.guesses]
    listed = random.choice([" ", ", ", " → ", "\n"]).join(words)
    pairs = list(zip(rows, words, strict=True))
    return random.choice(
        [
            row_end.join(f"{row} {word}" for row, word in pairs),
            row_end.join(f"{word} {row}" for row, word in pairs),
            f"{row_end.join(rows)}\n{listed}",
            f"{listed}\n{row_end.join(rows)}",
        ]
    )


@quick
@given(st.randoms(use_true_random=True))
def test_shares_round_trip(random):
    shares, parts = [], [random.choice(NEIGHBOURS)]
    for form in random.choices(FORMATS, k=random.randint(1, 3)):
        share = random_game(random, form)
        shares.append(share)
        gap = random.choice(["\n", "\n\n", " ", " a close one\n"])
        parts.append(write_header(random, form, share) + gap + write_grid(random, share))
        parts.append(random.choice(NEIGHBOURS))
    text = random.choice(["\n", "\n\n"]).join(parts)
    text = text.replace("\n", random.choice(["\n", "\r\n", "\r", "\u2028"]))
    assert read_shares(text, FORMATS) == Reading(tuple(shares), ()), text


@quick
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_any_text_is_read_without_raising(text):
    without_headers(normalise(text), FORMATS)
    for share in read_shares(text, FORMATS).shares:
        assert share.guesses is None or len(share.guesses) == len(share.rows)
        assert set("".join(share.rows)) <= set("gyx")
