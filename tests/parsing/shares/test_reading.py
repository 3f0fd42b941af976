"""Further examples of each kind of paste, and of what only looks like one."""

import pytest

from bot.parsing.shares import MAX_MESSAGE_LENGTH, Share, ShareFormat, read_shares, without_headers
from bot.parsing.shares.assembly import MAX_RESULTS
from bot.parsing.squares import normalise

FORMATS = (
    ShareFormat("wordle", "Wordle", 5, 6),
    ShareFormat("classic", "", 5, 6),
    ShareFormat("scholardle", "Scholardle", 6, 6),
    ShareFormat("greek", "Λέξη της μέρας", 4, 12),
    ShareFormat("seven", "", 7, 6),
)
HEADER = "Wordle 1,561 3/6"
ONE, TWO, WIN = "🟨🟩⬛🟨⬛", "⬛🟩🟩🟩⬛", "🟩🟩🟩🟩🟩"
GRID = f"{ONE}\n{TWO}\n{WIN}"
SHARE = f"{HEADER}\n\n{GRID}"
ROWS = ("ygxyx", "xgggx", "ggggg")
GUESSES = ("train", "write", "fritz")
PLAIN = Share("wordle", 1561, 3, False, False, ROWS, None)
CONNECTIONS = "🟨🟨🟨🟨\n🟩🟦🟩🟩\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪"


def only_share(text):
    reading = read_shares(text, FORMATS)
    assert reading.problems == ()
    (share,) = reading.shares
    return share


def beside(first, second, third):
    return f"{HEADER}\n{ONE} {first}\n{TWO} {second}\n{WIN} {third}"


@pytest.mark.parametrize(
    "header",
    [
        *(f"Wordle {number} 3/6" for number in ("1'561", "१,५६१", "１５６１", "#1,561", "1\\.561")),
        *("wordle 1561 3/6", "WORDLE  1,561   3/6", "#Wordle 1561 3/6", "Wordle ١٬٥٦١ ٣/٦"),
        *("Wordle 1,561 :tada: 3/6", "Wordle: 1,561 - 3/6", "Wordle 1,561 (3/6)"),
        *(f"{mark}{HEADER}{mark}" for mark in ("*", "**", "***", "_", "__", "~~", "`", "||")),
        *(f"## {HEADER}", f"-# {HEADER}", "**Wordle** 1,561 **3/6**", f"**phew\n{HEADER}**"),
        *(f"今日の{HEADER}", f">:( {HEADER}", f"from the archive of 2021\n{HEADER}"),
        *(f"{HEADER} finally {WIN}", f"{HEADER} 🟩", f"{HEADER} yesterday was 5/6"),
        *(f"{HEADER}\nhard wordle today", f"{HEADER}\nthat makes 5/6 days\nstreak 45"),
        *(f"{HEADER}\nno 🟨 for me", f"{HEADER}\n> how did you do?", f"{HEADER} win #100"),
    ],
)
def test_headers(header):
    assert only_share(f"{header}\n{GRID}") == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        f"*{HEADER}**\n{GRID}",
        f"***{HEADER}****\n{GRID}",
        f"**{HEADER}\\***\n{GRID}",
        f"**{HEADER}* phew**\n{GRID}",
        f"**{HEADER}*\n{GRID}**",
        f"*{HEADER}*\n{GRID}*",
        f"`{HEADER}*`\n{GRID}",
        f"* {HEADER}*\n{GRID}",
        f"*sigh* f*ck {HEADER}*\n{GRID}",
        f"**Wordle** 1,561 3/6*\n{GRID}",
        f"{HEADER}*\n{GRID} *finally*",
    ],
)
def test_hard_mode_star_among_markdown(text):
    assert only_share(text).hard


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER} {ONE} {TWO} {WIN} phew",
        f"{HEADER} {ONE}, {TWO}, {WIN}",
        f"{HEADER} {' '.join(ONE + TWO + WIN)}",
        f"{HEADER}\n||{ONE}||\n||{TWO}||\n||{WIN}||",
        f"{HEADER}\n" + "\n".join("".join(f"||{s}||" for s in row) for row in (ONE, TWO, WIN)),
        f"{HEADER}\n1. {ONE}\n2. {TWO}\n3. {WIN}",
        f"{HEADER}\n{ONE}\nthen it clicked\n{TWO}\n{WIN}",
        beside("😬", "🟩 at last", "🎉"),
        beside(f"I wanted {WIN}", "", "🟩🟩🟩"),
        f"{SHARE}\n{WIN} is my favourite sight",
        f"{SHARE}\n{CONNECTIONS}",
        f"{SHARE} Connections Puzzle #612 {CONNECTIONS.replace(chr(10), ' ')}",
        f"Connections\nPuzzle #612\n{CONNECTIONS}\n{SHARE}",
        f"{SHARE}\nWordle (ES) #412 3/6\n{GRID}",
        f"{SHARE}\n\n{GRID}",
        f"{SHARE}\n>>> Wordle 1,560 3/6\n{GRID}",
    ],
)
def test_grids(text):
    assert only_share(text) == PLAIN


@pytest.mark.parametrize(
    "rest",
    [
        f"\nBirdle 55 3/6\n{GRID}",
        f"\nWordle Unlimited\n{GRID}",
        f"\nLa palabra del día #903 3/6\n{GRID}",
        f" #Tradle #702 3/6 {ONE} {TWO} {WIN}",
        f"\nsomething 12/03 4/6\n{ONE}\n{GRID}",
        f"\n{CONNECTIONS}",
        "\n:yellow_square::yellow_square::yellow_square::yellow_square:\n" + ":purple_square:" * 4,
        f"\n> {ONE}\n> {TWO}\n> {WIN}",
        " 🟩🟩🟩",
    ],
)
def test_header_does_not_take_a_foreign_grid(rest):
    assert only_share(HEADER + rest).rows == ()


@pytest.mark.parametrize(
    "text",
    [
        beside("train", "write", "fritz"),
        beside("- Train (230)", "- Write (2)", "- Fritz 🎉"),
        beside("oops ||train||", "||write|| so close", "||fritz||"),
        beside("train meh", "write nearly there", "fritz"),
        f"{HEADER} {ONE} TRAIN {TWO} WRITE {WIN} FRITZ",
        f"{HEADER} train {ONE} write {TWO} fritz {WIN} yikes",
        f"{HEADER}\n||{ONE} TRAIN||\n||{TWO} WRITE||\n||{WIN} FRITZ||",
        f"{HEADER}\n>!TRAIN!< {ONE}\n>!WRITE!< {TWO}\n>!FRITZ!< {WIN}",
        f"{HEADER}\n{ONE}\ntrain\n{TWO}\nwrite\n{WIN}\nfritz",
        f"{HEADER}\ntrain\n{ONE}\nwrite\n{TWO}\nfritz\n{WIN}",
        f"{SHARE}\ntrain write fritz",
        f"{HEADER}\ntrain {ONE}\nwrite {TWO}\nfritz {WIN}\nyikes",
        f"{SHARE}\nwords: train, write, fritz",
        f"{SHARE}\n||TRAIN → WRITE → FRITZ|| yikes",
        f"{SHARE}\n1. train\n2. write\n3. fritz\n\nWordleBot\nSkill 92/99\nLuck 45/99",
        f"{SHARE}\nI went train -> write -> fritz in the end",
        f"{SHARE}\ntough start today for me\n||train write fritz||",
        f"{HEADER}\n||train write fritz||\n{GRID}",
        f"train write fritz\n{SHARE}",
        f"{GRID}\ntrain write fritz",
    ],
)
def test_guesses(text):
    assert only_share(text).guesses == GUESSES


@pytest.mark.parametrize(
    "text",
    [
        beside("||crane||", "||moist||", "||shout||"),
        beside("crane", "moist", "shout"),
        f"{SHARE}\nCRANE MOIST SHOUT",
        f"{SHARE}\n||crane moist shout||",
        f"{SHARE}\ncrane, moist, shout",
        f"{SHARE}\ncrane\nmoist\nshout",
        f"{SHARE}\ncrane moist shout",
    ],
)
def test_guesses_that_do_not_fit_are_kept_as_written(text):
    assert only_share(text).guesses == ("crane", "moist", "shout")


@pytest.mark.parametrize(
    "text",
    [
        beside("yikes", "close", "there"),
        beside("awful opener", "brain is melting", "saved at last"),
        beside("||TRAIN||", "||WRITE||", "yikes"),
        beside("TRAIN", "WRITE", "\nyikes"),
        beside("", "WRITE", "FRITZ"),
        f"{SHARE}\ntough start today",
        f"{SHARE}\nTOUGH START TODAY",
        f"{SHARE}\nwhose brain works",
        f"{HEADER}\n⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛\n{WIN}\nit was a silly, fuzzy chant of a word",
        f"{SHARE}\nmy brain hurts badly after that",
        f"{SHARE}\nhttps://example.com/games/daily/index",
        f"Wordle 1,561 1/6\n{WIN} magic",
        f"Wordle 1,561 1/6\n{WIN}\n\nmagic",
        f"Wordle 1,561 2/6\n⬛⬛⬛⬛⬛\n{WIN}\nquick solve",
    ],
)
def test_chat_is_not_guesses(text):
    assert only_share(text).guesses is None


@pytest.mark.parametrize("row", [f"{WIN} ||fritz||", ":fgreen::rgreen::igreen::tgreen::zgreen:"])
def test_guess_of_a_hole_in_one(row):
    assert only_share(f"Wordle 1,561 1/6\n{row}").guesses == ("fritz",)


@pytest.mark.parametrize(
    "line", ["Archive 20 March 2024\n", "**Archive March 20, 2024**\n\n", "Archive 2024-03-20 "]
)
def test_archive_line_marks_only_the_next_share(line):
    shares = read_shares(f"{SHARE}\n{line}{SHARE}\n{SHARE}", FORMATS).shares
    assert [share.archive for share in shares] == [False, True, False]


@pytest.mark.parametrize(
    "opening",
    [
        *("Worldle 811 3/6", "Wordle Unlimited 3/6", "Wordle Unlimited", "Wordle (DE) 12 3/6"),
        *(
            "Wordle FR #12 3/6",
            "6mal5 Wördl 12 3/6",
            "Birdle",
            "Birdle 2024-03-05",
            "Wordle2 123 3/6",
        ),
        *("Crosswordle 12 3/6", "Anti-Wordle 12 3/6", "Spanish Wordle 12 3/6", "Wordle 🇩🇪 12 3/6"),
        *(
            "Wordle 12345678 3/6",
            "Wordle 123,456,789 3/6",
            "Wordle 12 3/8",
            "Katla 77",
            "#moviedle 5",
        ),
        *(f"> {HEADER}", f">>> {HEADER}", f"||> {HEADER}", "https://wordle.louan.me"),
    ],
)
def test_other_games_and_quotes_are_ignored(opening):
    reading = read_shares(f"{opening}\n\n{GRID}", FORMATS)
    assert (reading.shares, reading.problems) == ((), ())


@pytest.mark.parametrize(
    "text",
    [
        *("", "wordle 3/6", "wordle 2 3/6/2025", "Wordle 3.5/6", f"upload {WIN} done", CONNECTIONS),
        f"🟩🟩⬛⬛⬛ 40%\n{WIN} 100%",
        f"🟩🟩🟨⬛⬛↗️\n{WIN}🎉",
        f"{ONE} {TWO}\n{TWO} {WIN}",
        f"{ONE}\n" * 6 + WIN,
        f"{WIN}\n{ONE}\n{WIN}",
    ],
)
def test_chat_is_ignored(text):
    reading = read_shares(text, FORMATS)
    assert (reading.shares, reading.problems) == ((), ())


@pytest.mark.parametrize(
    "opening",
    ["", "phew, look:", "got it in 3/6", "my Wordle", "Wordle 3/6", "Scoredle 3/6\n14,855"],
)
def test_grids_without_a_number(opening):
    assert only_share(f"{opening}\n{GRID}") == Share("wordle", None, 3, False, False, ROWS, None)


@pytest.mark.parametrize(("width", "variant"), [(5, "wordle"), (6, "scholardle"), (7, "seven")])
@pytest.mark.parametrize("opening", ["", "Scoredle 2/6\n"])
def test_width_chooses_the_variant(opening, width, variant):
    assert only_share(f"{opening}{'⬛' * width}\n{'🟩' * width}").variant == variant


def test_variant_with_its_own_title_alphabet_and_turns():
    text = "ΛΈΞΗ της μέρας 7 11/12\n" + "⬛⬛⬛⬛ ΓΑΤΑ\n" * 10 + f"🟩🟩🟩🟩 ΝΕΡΌ\n{CONNECTIONS}"
    share = only_share(text)
    assert (share.variant, share.score, share.guesses[-1]) == ("greek", 11, "νερό")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Wordle 1,400 7/6\n" + f"{ONE}\n" * 6 + WIN, "score-range"),
        (f"Wordle 1,400 3/6\n{WIN}\n{TWO}\n{WIN}", "impossible-row"),
        ("Wordle 1,400 x/6\n" + f"{ONE}\n" * 5 + WIN, "impossible-row"),
        (f"Wordle 1,400 X/6\n{GRID}", "row-count"),
        (f"{SHARE}\n{WIN}", "row-count"),
        (f"Wordle 1,400 2/6 {ONE}{TWO}{WIN}", "row-count"),
        (f"Wordle 1,400 4/6\nso close\n{GRID}", "row-count"),
        (f"{HEADER} {ONE}{TWO}{WIN}🟩", "row-width"),
        (f"Scholardle 140 3/6\n{GRID}", "row-width"),
        (f"{HEADER}\n{ONE}\n⬛⬛\n{WIN}", "row-width"),
        (f"{HEADER}\n{ONE} ||TRAIN||\n{TWO} ||WRITE||\n{TWO} ||FRITZ||", "last-row-not-green"),
    ],
)
def test_contradiction_is_refused_and_its_neighbour_kept(text, code):
    reading = read_shares(f"{text}\n\n{SHARE}", FORMATS)
    (problem,) = reading.problems
    assert (reading.shares, problem.code) == ((PLAIN,), code)
    assert not any(quoted in problem.text.lower() for quoted in ("\n", "1,400", *GUESSES))


def test_message_past_the_limit_is_refused():
    assert only_share(SHARE.ljust(MAX_MESSAGE_LENGTH)) == PLAIN
    reading = read_shares(SHARE.ljust(MAX_MESSAGE_LENGTH + 1), FORMATS)
    assert (reading.shares, [problem.code for problem in reading.problems]) == ((), ["too-long"])


def test_results_past_the_limit_are_reported():
    reading = read_shares(f"{SHARE}\n" * (MAX_RESULTS + 1), FORMATS)
    assert reading.shares == (PLAIN,) * MAX_RESULTS
    assert [problem.code for problem in reading.problems] == ["too-long"]


def test_no_formats():
    assert read_shares(f"{SHARE}\nScoredle 3/6\n{GRID}", ()).shares == ()
    assert read_shares(GRID, ()).shares == ()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{HEADER}*", ""),
        (f"**{HEADER}\\***", "https://www.nytimes.com/games/wordle/index.html"),
        ("Wordle 1,561 ?/6", "nytimes.com/games/wordle"),
        (f"Archive March 20, 2024\n{HEADER}", "WordleBot\nSkill 92/99\nLuck 45/99"),
        ("Scoredle 3/6*\n\n14,855", ""),
        ("Scoredle 3/6\n14855", ""),
        ("Wordle 1500 4/6*\n28.7.2025\n\nThe word is savvy", ""),
    ],
)
def test_without_headers_leaves_rows_and_words(before, after):
    text = normalise(f"{before}\n{ONE}\n{TWO}\n{after}\ntrain skill")
    assert without_headers(text, FORMATS).split() == [ONE, TWO, "train", "skill"]


@pytest.mark.parametrize("text", ["crane g.y.g", "wordle 1=b -e ..a..", "crane 22100 skill --g-y"])
def test_without_headers_leaves_clues_alone(text):
    assert without_headers(text, FORMATS) == text


@pytest.mark.parametrize(
    "text",
    [
        f"phew{SHARE}",
        f"#Wordle1561 3/6\n{GRID}",
        f"[Wordle](https://example.com/a) 1,561 3/6\n{GRID}",
        SHARE.replace("🟩", r":large\_green\_square:"),
    ],
)
def test_run_together_linked_and_escaped(text):
    assert only_share(text) == PLAIN


def test_a_linked_scoredle_and_an_archive_date_in_japanese():
    assert only_share(f"[Scoredle](https://scoredle.com) 3/6*\n\n14,855\n{GRID}").hard
    assert only_share(f"Archive 2025年7月28日\n{SHARE}").archive
