import asyncio

import pytest

from tests.adapters.telegram.server import TOKEN, TelegramServer
from tests.program import run, run_json


def texts(report, verdict):
    return " ".join(it["text"] for it in report["checks"] if it["verdict"] == verdict)


@pytest.mark.both_databases
async def test_a_sound_set_up_passes_with_a_word_on_privacy_mode(database_url):
    async with TelegramServer() as server:
        server.privacy_mode = True
        settings = {"WORDLE_COACH_TELEGRAM_API": server.url, "TELEGRAM_TOKEN": TOKEN}
        settings["WORDLE_COACH_DATABASE_URL"] = database_url or ""
        report = await asyncio.to_thread(run_json, "doctor", **settings)
    assert report["ok"]
    assert all(part in texts(report, "ok") for part in ("@CoachBot", "is new", "scholardle"))
    assert "/setprivacy" in texts(report, "warning")
    assert server.called("getUpdates") == []


async def test_each_fault_is_named_with_its_remedy_and_no_token(tmp_path):
    (tmp_path / "wordle-coach.sqlite3").write_text("my notes" * 100)
    (tmp_path / "variants/mine").mkdir(parents=True)
    (tmp_path / "variants/mine/variant.toml").write_text("nonsense")
    async with TelegramServer() as server:
        tokens = {"TELEGRAM_TOKEN": "9:wrong", "DISCORD_TOKEN": "no good"}
        ran = await asyncio.to_thread(run, "doctor", WORDLE_COACH_TELEGRAM_API=server.url, **tokens)
    said = ran.stdout + ran.stderr
    assert ran.returncode == 2
    for remedy in ("Reset Token", "BotFather", "Move it away", "variant remove mine", "4 faults"):
        assert remedy in said
    assert "9:wrong" not in said
