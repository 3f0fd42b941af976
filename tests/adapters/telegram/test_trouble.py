"""A lasting fault is named, a recovery clears it, and only a refused token is final."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from aiohttp.test_utils import unused_port

from bot.adapters.telegram import pacing, trouble, webhook
from bot.chat.platform import PlatformError
from tests.adapters.telegram.chat import ADA, open_chat

URL = "https://bot.example/hook"
FOREVER = float("inf")


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(trouble, "PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(pacing, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(pacing, "MAX_PAUSE", 0.02)
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(webhook, "BACKLOG_CHECK_SECONDS", 0.01)


def said(chat) -> str:
    telegram = chat.assistant.platforms.get("telegram")
    return telegram.trouble() if telegram else ""


@asynccontextmanager
async def delivering(server, port):
    task = asyncio.create_task(server.deliver(f"http://127.0.0.1:{port}/"))
    yield
    task.cancel()
    await asyncio.wait([task])


async def test_failing_polls_are_named_until_they_work(tmp_path):
    async with open_chat(tmp_path) as chat:
        server = chat.server
        server.longest_poll = 0.01
        for status, description, remedy in (
            (409, "Conflict: terminated by other getUpdates request", "Another program"),
            (404, "Not Found", "(Not Found): check this machine's network"),
            (401, "Unauthorized", "(Unauthorized)"),
            (502, "Bad Gateway", "(Bad Gateway)"),
        ):
            fault = server.fail("getUpdates", status, description, times=FOREVER)
            await server.until(lambda remedy=remedy: remedy in said(chat))
            fault.times = 0
            await server.until(lambda: not said(chat))
        await chat.ask(ADA, "/help")


@pytest.mark.parametrize("url", [None, URL])
async def test_a_token_that_is_revoked_in_mid_run_is_final(tmp_path, url):
    with pytest.raises(PlatformError, match="TELEGRAM_TOKEN"):
        hook = {"telegram_webhook_url": url, "telegram_webhook_port": unused_port()}
        async with open_chat(tmp_path, **hook) as chat:
            chat.server.longest_poll = 0.01
            await chat.server.until(lambda: chat.assistant.platforms)
            chat.server.token = "1:new"
            await chat.server.until(chat.serving.done)


async def test_a_webhooks_faults_are_named_until_they_are_over(tmp_path):
    port = unused_port()
    async with open_chat(tmp_path, telegram_webhook_url=URL, telegram_webhook_port=port) as chat:
        server = chat.server
        server.fail("setWebhook", 404, "Not Found")
        cause = "Bad Request: bad webhook: Failed to resolve host: Name or service not known"
        look_up = server.fail("setWebhook", 400, cause, times=FOREVER)
        await server.until(lambda: "resolve host" in said(chat))
        look_up.times = 0
        await server.until(lambda: server.webhook and not said(chat))

        server.say(ADA, "/help")
        async with delivering(server, unused_port()):
            await server.until(lambda: "Connection refused" in said(chat))
        async with delivering(server, port):
            await server.until(lambda: server.sent(ADA) and not said(chat))

        server.say(ADA, "/help")  # it waits, beside an error that is over
        checks = len(server.called("getWebhookInfo"))
        await server.until(lambda: len(server.called("getWebhookInfo")) > checks + 4)
        assert not said(chat)

        server.webhook = {"url": "https://other.example"}
        await server.until(lambda: "its own webhook" in said(chat))
        assert server.webhook == {"url": "https://other.example"}
        server.webhook = {}
        await server.until(lambda: server.webhook.get("url") == URL and not said(chat))
