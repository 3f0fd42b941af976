"""Talk, reactions and other games credit nobody, and the results that resemble them still count."""

import pytest

from bot.parsing.shares import Reading, ShareFormat, is_someone_elses, read_shares

FORMATS = (ShareFormat("wordle", "Wordle", 5, 6), ShareFormat("scholardle", "Scholardle", 6, 6))
HEADER, NEXT = "Wordle 1,700 3/6", "Wordle 1,701 4/6"
GRID = "⬛🟨⬛⬛⬛\n🟨⬛⬛🟩⬛\n🟩🟩🟩🟩🟩"
SHARE = f"{HEADER}\n\n{GRID}"
FLAT = SHARE.replace("\n", " ")
NOTHING = Reading((), ())


def results(text):
    reading = read_shares(text, FORMATS)
    assert reading.problems == ()
    return [(share.puzzle, share.score, len(share.rows)) for share in reading.shares]


@pytest.mark.parametrize(
    "text",
    [
        *(f"Sam got {HEADER}", f"morning\nimagine **{HEADER}**\nha", f"- she had {HEADER}"),
        *(f"昨日の{HEADER}", f"@sam {HEADER}", f"was it {HEADER}, {NEXT}", f"ok 🟩 so {HEADER}"),
        *(f"{HEADER}?? who got that", f"**{HEADER}**?", f"{HEADER}*!? no way", f"¿{HEADER}?"),
        *(f"{HEADER}, who got that?", f"{HEADER} is that even possible?", f"{HEADER} 🤔？"),
        *("wordle 2 3/6 people", "wordle 12 3/6 folks came", f"{HEADER} people got it"),
        *("Wordle 2 3/6 of the class", "I felt like Wordle 1,700 9/6", "try Scholardle 140 3/6"),
    ],
)
def test_talk_is_no_result(text):
    assert read_shares(text, FORMATS) == NOTHING


@pytest.mark.parametrize(
    "line",
    [
        *("**{}**", "||{}||", ">!{}!<", "`{}`", "## {}", "-# {}", "_{}_", '"{}"', "({})"),
        *("🎉 {} 🎉", ":tada: {}", "<a:party:123> {}", "- {}", "• {}", "1. {}", "2) {}"),
        *("submit {}", "/submit@ExampleBot {}", "/wordle submit {}", "<@12> submit {}"),
        *("--json {}", "--variant wordle {}", "Archive March 20, 2024 {}", "who won?\n{}\nyou?"),
        *("{} phew", "{} phew, was that hard?", "{} anyone else struggle?", "{}! was it easy?"),
    ],
)
def test_bare_header_counts(line):
    assert results(line.format(HEADER)) == [(1700, 3, 0)]


@pytest.mark.parametrize("between", ["\n", " phew\n- ", ", ", " | ", " and "])
def test_several_bare_headers(between):
    assert results(HEADER + between + NEXT) == [(1700, 3, 0), (1701, 4, 0)]


def test_talk_beside_a_result_leaves_the_result():
    assert results(f"{SHARE}\nSam got {NEXT}") == [(1700, 3, 3)]
    assert results(f"who got {NEXT}?\n{HEADER}") == [(1700, 3, 0)]
    assert results(f"{HEADER} but Sam got {NEXT}") == [(1700, 3, 0)]


@pytest.mark.parametrize(
    "quoted",
    [SHARE, FLAT, HEADER, GRID, f"{HEADER}\n\n⬛🟨⬛…", f"it's “easy”\n{SHARE}\nI’m done"],
    ids=["share", "flat", "header", "grid", "cut", "comments"],
)
@pytest.mark.parametrize(
    "reaction",
    [
        *("Loved “{}”", 'Liked "{}"', "Laughed at “{}”", "Reacted 😂 to “{}”", "Liked ‘{}’"),
        *("\u200b👍\u200b to “\u200a{}\u200a”", "Removed a heart from “{}”", "Questioned '{}'"),
        *("Le encantó “{}”", "A ajouté un « J’aime » à «\u00a0{}\u00a0»", "Gillade ”{}”"),
        *("Нравится «{}»", "Vond ‘{}’ leuk", "赞了“{}”", "「{}」にいいね", "“{}” beğenildi"),
        *("„{}“ gefällt mir", "Hat »{}« hervorgehoben"),
    ],
)
def test_reaction_credits_nobody(reaction, quoted):
    # A writer's inner quotation has the marks of their own language.
    for opening, closing in ("„“", "””"):
        if f"{opening}{{}}" in reaction:
            quoted = quoted.replace("“easy”", f"{opening}easy{closing}")
    assert read_shares(reaction.format(quoted), FORMATS) == NOTHING
    assert is_someone_elses(reaction.format(quoted), FORMATS)


def test_reaction_without_its_closing_mark():
    assert read_shares(f"Loved “{SHARE}", FORMATS) == NOTHING
    assert read_shares(f"Loved “phew\n{SHARE}…", FORMATS) == NOTHING


@pytest.mark.parametrize(
    "text",
    [
        *("“{}”", '"{}"', "«{}»", '"{}" phew', "mine: “{}”", 'Got there! "{}"', 'here is my "{}"'),
        *('that was "fun"\n{}\nso "easy"', 'so "easy" {}', "got 'em\n{}", "Loved this one {}"),
        *("it's done\n{}\nthat's all", "Loved “Wordle 1,699 1/6\n🟩🟩🟩🟩🟩”\n{}", "look\n“{}”"),
    ],
)
def test_quotes_around_ones_own_share(text):
    assert results(text.format(SHARE)) == [(1700, 3, 3)]


@pytest.mark.parametrize("number", ["412", "#12", "1,700"])
@pytest.mark.parametrize(
    "name",
    [
        *("Harry Potter", "Taylor Swift", "Math", "NBA", "Lord of the Rings", "Pokémon", "K-Pop"),
        *("Hunger Games", "⚡ Harry Potter", "**Bible**", "Today's Math", "phew\nF1"),
    ],
)
def test_name_before_the_title_is_another_game(name, number):
    other = f"{name} Wordle {number} 3/6\n\n{GRID}"
    assert read_shares(other, FORMATS) == NOTHING
    assert results(f"{NEXT}\n{other}\n{SHARE}") == [(1701, 4, 0), (1700, 3, 3)]


@pytest.mark.parametrize("puzzle", [412, 1700])
@pytest.mark.parametrize(
    "remark",
    [
        *("Finally!", "my", "My", "NYT", "Today's", "Monday’s", "The New York Times", "Ughhhh"),
        *("Phew", "SO CLOSE", "Good Morning", "On the train", "Thanks Sam,", "@Sam", "Paris 🎉"),
    ],
)
def test_remark_before_a_full_share(remark, puzzle):
    assert results(f"{remark} Wordle {puzzle:,} 3/6\n\n{GRID}") == [(puzzle, 3, 3)]


def test_name_inside_a_remark():
    assert results(f"hello from Paris {FLAT}") == [(1700, 3, 3)]
    assert results(f"I played Math Wordle 41 3/6\n{GRID}") == []


@pytest.mark.parametrize("line", ["Archive March 20, 2024", "**Archive 2024-03-20**", "Archive"])
@pytest.mark.parametrize("comment", ["tough one\n", "\nno 🟨\nat all\n\n", "so long " * 50 + "\n"])
def test_comment_keeps_the_archive_mark(line, comment):
    shares = read_shares(f"{line}\n{comment}{SHARE}\n{SHARE}", FORMATS).shares
    assert [share.archive for share in shares] == [True, False]


@pytest.mark.parametrize(
    "above",
    [
        "Archive October 7, 2026\nConnections Puzzle #1214\n🟩🟩🟩🟩\n🟪🟪🟪🟪",
        "Archive November 3, 2026\nStrands #975\n🔵🔵🔵🟡",
        "Archive games are next\nbut first",
    ],
)
def test_another_archive_leaves_no_mark(above):
    (share,) = read_shares(f"{above}\n{SHARE}", FORMATS).shares
    assert not share.archive
