import asyncio
import signal

from tests.adapters.telegram_chat import ADA
from tests.program import PROGRAM, environment
from tests.telegram_server import TOKEN, TelegramServer


async def start_serving(server, home, *arguments, **settings):
    variables = environment(TELEGRAM_TOKEN=TOKEN, WORDLE_COACH_TELEGRAM_API=server.url) | settings
    return await asyncio.create_subprocess_exec(
        *PROGRAM, *(arguments or ["serve"]), cwd=home, env=variables, stderr=asyncio.subprocess.PIPE
    )


async def test_one_platform_outlives_the_other_and_sigterm_stops_it_cleanly(tmp_path):
    async with TelegramServer() as server:
        # A token with a space is refused before any connection is made.
        process = await start_serving(server, tmp_path, "--serve-or-chat", DISCORD_TOKEN="no good")
        try:
            server.say(ADA, "train yxyxx cleat xxggy")
            await server.until(lambda: server.sent(ADA), 90)
        finally:
            process.send_signal(signal.SIGTERM)
            log = (await process.communicate())[1].decode()
    assert process.returncode == 0
    assert "STEAM" in server.sent(ADA)[0].text
    assert "Discord refused the token" in log
    assert "Traceback" not in log
    assert TOKEN not in log


async def test_a_bad_token_ends_it_with_one_sentence(tmp_path):
    async with TelegramServer() as server:
        process = await start_serving(server, tmp_path, TELEGRAM_TOKEN="9:wrong")
        log = (await process.communicate())[1].decode()
    assert process.returncode == 2
    assert len(log.splitlines()) == 1
    assert "TELEGRAM_TOKEN" in log
    assert "9:wrong" not in log
