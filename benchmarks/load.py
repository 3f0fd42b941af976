"""`serve` under pastes, hints and moves on loopback. Run `python -m benchmarks.load`, on Linux."""

import argparse
import asyncio
import os
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from typing import IO

from aiohttp.test_utils import unused_port

from benchmarks.bot_api import SECRET, BotApi
from benchmarks.measure import PROGRAM, report, run_program, share_text
from benchmarks.players import OPENERS, Player
from bot.solver import load_variant, score

CHATS, PASTES_FOR_A_HINT = 500, 10
SECONDS_BETWEEN_MOVES, FIRST_PLAYER = 10, 10**8
# Each costly person keeps to one of these, so that every kind of work is busy all the time.
COSTLY = (
    '/analyze guesses="qajaq xylyl fuzzy immix {0} {1}" variant=five',
    '/analyze guesses="qajaq qajaq xylyl xylyl {0} {1}" variant=five',
    "/autoplay {0} qajaq variant=five hard=yes",
    "/opener {0} variant=five",
    "/opener qajaq {0} variant=five",
    "/opener strategy=entropy variant=scholardle top={2}",
    "/suggest not=q variant=five seconds=10",
    "/suggest not=q variant=five",
    "/suggest strategy=entropy variant=scholardle",
    "/suggest strategy=minimax variant=five",
)
COSTLY_AT_ONCE, FIRST_COSTLY_USER = 3, 10**9
Process = asyncio.subprocess.Process


def messages(count: int) -> Iterator[tuple[int, int, str]]:
    """User, chat and text. Each hint is a new game: half after one turn, and half after two."""
    chance, wordle = random.Random(0), load_variant("wordle")
    answers = [word for word, likely in zip(wordle.words, wordle.likely, strict=True) if likely]
    today = (datetime.now(UTC).date() - date(2021, 6, 19)).days
    for user in range(1, count + 1):
        if user % (PASTES_FOR_A_HINT + 1):
            yield user, -1 - user % CHATS, share_text(today, chance.randint(2, 6))
            continue
        words = [chance.choice(OPENERS), chance.choice(answers)][: chance.randint(1, 2)]
        answer = chance.choice([it for it in chance.sample(answers, 3) if it not in words])
        yield user, user, "/guess " + " ".join(f"{it} {score(it, answer)}" for it in words)


def costly_messages(person: int) -> Iterator[str]:
    """One person's endless requests, with words that vary so that no cache answers them."""
    chance, words = random.Random(person), load_variant("five").words
    while True:
        yield COSTLY[person % len(COSTLY)].format(*chance.sample(words, 2), chance.randint(1, 100))


def megabytes(processes: list[Process]) -> int:
    statuses = (Path(f"/proc/{it.pid}/status").read_text() for it in processes)
    return sum(int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) for status in statuses) // 1024


def processor_seconds(processes: list[Process]) -> float:
    stats = (Path(f"/proc/{process.pid}/stat").read_text() for process in processes)
    ticks = (int(used) for stat in stats for used in stat.rpartition(")")[2].split()[11:13])
    return sum(ticks) / os.sysconf("SC_CLK_TCK")


async def until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return condition()


async def start(log: IO[bytes], settings: dict[str, str]) -> Process:
    variables = {f"WORDLE_COACH_{name}": value for name, value in settings.items()}
    variables |= {"PATH": os.defpath, "TELEGRAM_TOKEN": "1:benchmark"}
    run = asyncio.create_subprocess_exec
    return await run(PROGRAM, "serve", env=variables, cwd=settings["HOME"], stderr=log)


async def press(api: BotApi, processes: list[Process], hints: int, seconds: int) -> list[int]:
    """Send the load, and return the memory in use at each sixth of it."""
    planned = list(messages(hints * (PASTES_FOR_A_HINT + 1)))
    began, memory = time.monotonic(), []
    for number, message in enumerate(planned, 1):
        due = began + seconds * number / len(planned)
        if due > time.monotonic():
            await asyncio.sleep(due - time.monotonic())
        api.say(*message, due)
        if number % (len(planned) // 6) == 0:
            memory.append(megabytes(processes))
    await until(lambda: len(api.confirm_seconds) >= len(planned) and len(api.replies) == hints, 60)
    return memory


async def keep_moving(players: list[Player], rate: int, seconds: int) -> None:
    """Have the players move in turn. One whose board has not come yet misses the move."""
    began = time.monotonic()
    for number in range(rate * seconds):
        due = began + number / rate
        await asyncio.sleep(due - time.monotonic())
        if not (player := players[number % len(players)]).is_waiting:
            player.move(due)
    await until(lambda: not any(player.is_waiting for player in players), 60)


async def main(
    home: str,
    log: IO[bytes],
    rate: int,
    seconds: int,
    database: str,
    webhooks: int,
    costly: int,
    moves: int,
) -> None:
    api, hints = BotApi(), rate * seconds // PASTES_FOR_A_HINT
    settings = {"HOME": home, "ANSWERS_URL": "off", "DATABASE_URL": database}
    settings |= {"TELEGRAM_API": await api.listen(), "TELEGRAM_FLOOD_LIMITS": "no"}
    hook = {"TELEGRAM_WEBHOOK_URL": "https://bot.example", "TELEGRAM_WEBHOOK_SECRET": SECRET}
    ports = [unused_port() for _ in range(webhooks)]
    each = [settings | hook | {"TELEGRAM_WEBHOOK_PORT": str(port)} for port in ports] or [settings]
    processes = [await start(log, chosen) for chosen in each]
    posting = [asyncio.create_task(api.deliver(ports))] if ports else []
    players = [Player(api, FIRST_PLAYER + user) for user in range(moves * SECONDS_BETWEEN_MOVES)]
    try:
        await until(lambda: api.calls["setWebhook"] + api.calls["getUpdates"] >= len(each), 120)
        for player in players:
            player.start()
        await until(lambda: not any(player.is_waiting for player in players), 120)
        api.confirm_seconds.clear()
        for user in range(FIRST_COSTLY_USER, FIRST_COSTLY_USER + costly):
            api.repeaters[user] = costly_messages(user)
            for _ in range(COSTLY_AT_ONCE):
                api.say(user, user, next(api.repeaters[user]), time.monotonic())
        before = processor_seconds(processes)
        memory, _ = await asyncio.gather(
            press(api, processes, hints, seconds), keep_moving(players, moves, seconds)
        )
        cores = (processor_seconds(processes) - before) / seconds
    finally:
        for task in posting:
            task.cancel()
        for process in processes:
            process.terminate()
            await process.wait()
        await api.runner.cleanup()
    stored = len(run_program(home, "export", "--all", DATABASE_URL=database).data["results"])
    log.seek(0)
    answered = sum(" left" in text for text in api.replies)
    print(
        f"stored {stored:,} of {rate * seconds:,} pastes; answered {answered:,} of {hints:,} hints"
    )
    print(f"reactions {api.calls['setMessageReaction']:,}; memory in MB {memory}")
    print(f"processor time {cores:.2f} s for each second of load")
    # Costly requests never stop, so some are still unanswered at the end.
    errors = re.findall(b"(?:ERROR|WARNING)(?!.*Stopping with)", log.read())
    print(f"errors {len(errors) + api.failed_posts}")
    move_seconds = [taken for player in players for taken in player.seconds]
    if moves:
        games, reviews = sum(one.games for one in players), sum(one.reviews for one in players)
        print(f"showed {len(move_seconds):,} of {moves * seconds:,} moves", end="; ")
        print(f"reviewed {reviews:,} of {games:,} finished games before the end")
    if costly:
        openings = Counter(text.partition("\n")[0][:40] for text in api.repeaters_replies)
        print(f"replies to costly requests: {dict(openings)}")
    for name, times, target in (
        ("hint", api.reply_seconds, 2 if costly else 1.5),
        ("move", move_seconds, 1.5),
        ("confirmation", api.confirm_seconds, None),
    ):
        if not times:
            continue
        report(f"{name}, median", statistics.median(times))
        report(f"{name}, p95", statistics.quantiles(times, n=20)[-1], target)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=200, help="pastes a second; hints are a tenth")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--database", default="", help="the URL of an empty database")
    parser.add_argument("--webhooks", type=int, default=0, help="processes; with none, one polls")
    parser.add_argument("--costly", type=int, default=0, help="people who send costly requests")
    parser.add_argument("--moves", type=int, default=0, help="a second, in practice games")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        asyncio.run(main(folder, errors, **vars(parser.parse_args())))
