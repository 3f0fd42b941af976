"""Seeded seasons of a league, and a check of each story that shares no code with the bot."""

import random
from datetime import date, timedelta
from fractions import Fraction

FIRST_PUZZLE, LOST = date(2021, 6, 19), 7
MARCH = range(1716, 1747)
SYLLABLES = ("an", "be", "cy", "do", "el", "fi", "gu", "ha", "io", "jo", "ka", "li")


def season(size, seed=0, start=MARCH.start - 45):
    """Scores by puzzle and name. Players differ in skill and turnout, and puzzles in difficulty."""
    chance = random.Random(seed)
    names = [
        (first + second).title() for first in SYLLABLES for second in ("na", "mo", "ra", "s", "t")
    ]
    players = [
        (
            name,
            chance.gauss(4.1, 0.25),
            chance.choice([1, 0.95, 0.9, 0.8, 0.8, 0.3 if size > 3 else 1]),
        )
        for name in chance.sample(names, size)
    ]
    days = {}
    for puzzle in range(start, MARCH.stop):
        difficulty = chance.gauss(0, 0.5)
        for place, (name, mean, turnout) in enumerate(players):
            has_joined = place < 11 or place % 11 or puzzle > MARCH.start + place // 3
            if has_joined and chance.random() < turnout:
                score = round(chance.gauss(mean + difficulty, 0.9))
                score = LOST if chance.random() < 0.015 else min(max(score, 2), LOST)
                days.setdefault(puzzle, {})[name] = 1 if chance.random() < 0.002 else score
    return days


def mean(scores):
    scores = list(scores)
    return Fraction(sum(scores), len(scores))


def period_of(kind, puzzle):
    def key(number):
        day = FIRST_PUZZLE + timedelta(days=number)
        return day.isocalendar().week if kind == "week" else day.month

    return [number for number in range(puzzle - 31, puzzle + 32) if key(number) == key(puzzle)]


def means(days, puzzles):
    """Each ranked player's mean, by the usual rules, with these puzzles all over."""
    puzzles, found = [puzzle for puzzle in puzzles if puzzle in days], {}
    for name in {name for puzzle in puzzles for name in days[puzzle]}:
        first = min(puzzle for puzzle in days if name in days[puzzle])
        if 2 * sum(name in days[puzzle] for puzzle in puzzles) >= len(puzzles):
            found[name] = mean(
                days[puzzle].get(name, LOST) for puzzle in puzzles if puzzle >= first
            )
    return found


def leaders(days, puzzles):
    found = means(days, puzzles)
    return {name for name in found if found[name] == min(found.values())}


def is_true(days, puzzle, topic, players, number, rivals, rival_score, period):
    days = {key: scores for key, scores in days.items() if key <= puzzle}
    if period:
        facts = (set(players), number, set(rivals), rival_score)
        return _race_is_true(days, puzzle, period_of(period, puzzle), topic, *facts)
    if players:
        return all(_feat_is_true(days, puzzle, topic, name, number) for name in players)
    today = days[puzzle]
    others = [mean(days[key].values()) for key in days if puzzle - number < key < puzzle]
    return {
        "all_level": lambda: set(today.values()) == {number},
        "turnout": lambda: (
            [len(day) for day in days.values() if len(day) >= number] == [len(today)]
        ),
        "hardest": lambda: mean(today.values()) > max(others),
        "easiest": lambda: mean(today.values()) < min(others),
    }[topic]()


def _feat_is_true(days, puzzle, topic, name, number):
    # A letter a day: the score, or a dot if the day was missed.
    span = range(min(days), puzzle + 1)
    played = "".join(str(days.get(key, {}).get(name, ".")) for key in span)
    games, score = played.replace(".", ""), days[puzzle][name]
    streaks = [len(run) for run in played.replace("7", ".").split(".")]
    crowns = "".join(
        "." if mark == "." else "C" if LOST > int(mark) == min(days[key].values()) else "-"
        for key, mark in zip(span, played, strict=True)
    )
    others = [other for player, other in days[puzzle].items() if player != name]
    return {
        "ace": lambda: score == 1,
        "personal_best": lambda: number == score < int(min(games[:-1])),
        "streak": lambda: streaks[-1] == number,
        "streak_record": lambda: streaks[-1] == number > max(streaks[:-1]),
        "streak_ended": lambda: score == LOST and streaks[-2] == number,
        "escape": lambda: score == 6 and streaks[-1] == number,
        "rebound": lambda: played.endswith(f"7{number}"),
        "hot_run": lambda: len(played) - len(played.rstrip("123")) == number,
        "games": lambda: len(games) == number,
        "debut": lambda: len(games) == 1,
        "return": lambda: len(games) > 1 and played[:-1].endswith("." * 10),
        "crown_run": lambda: crowns.endswith("C" * number),
        "rare_crown": lambda: crowns.replace(".", "").endswith("-" * (number - 1) + "C"),
        "clear_win": lambda: min(others) - score == number,
        "sole_solver": lambda: set(others) == {LOST} != {score},
    }[topic]()


def _race_is_true(days, puzzle, puzzles, topic, players, number, rivals, rival_score):
    old, new = leaders(days, [key for key in puzzles if key < puzzle]), leaders(days, puzzles)

    def passes(score):
        [chaser], [leader] = players, rivals
        final = means(days | {puzzle + 1: {chaser: score, leader: rival_score}}, puzzles)
        return final[chaser] < final[leader]

    def survives():
        everyone = {name: 1 for key in puzzles for name in days.get(key, ())}
        return leaders(days | {puzzle + 1: everyone | dict.fromkeys(players, LOST)}, puzzles)

    left = puzzles[-1] - puzzle
    return {
        "new_leader": lambda: (new, old) == (players, rivals) and not new & old,
        "draws_level": lambda: new == players | rivals and rivals <= old and not players & old,
        "still_leads": lambda: new == old == players and number == left,
        "chase": lambda: (
            (left, new) == (1, rivals)
            and passes(number)
            and (number == 6 or not passes(number + 1))
        ),
        "clinched": lambda: left == 1 and survives() == players,
    }[topic]()
