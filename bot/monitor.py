"""The optional HTTP port: `/health` for a supervisor, and `/metrics` for Prometheus."""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial

import prometheus_client as prometheus
from aiohttp import web

from bot.adapters.listening import listening
from bot.assistant import Assistant
from bot.chat.events import Act, Deleted, Edited, Event, Joined, Left, Moved, Pressed, Said, Typed
from bot.chat.ids import platform_name
from bot.store.models import StoreError, UnavailableError

SECONDS_TO_ANSWER = 3.0
BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2.5, 5, 15, 60)
ACTIONS = {
    **{Typed: "command", Said: "message", Pressed: "press", Edited: "edit", Deleted: "delete"},
    **{Joined: "join", Left: "leave", Moved: "move"},
}


class Monitor:
    def __init__(self, assistant: Assistant, platforms: Sequence[str]) -> None:
        self._assistant = assistant
        self._platforms = platforms
        self._registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=self._registry)
        gauge = partial(prometheus.Gauge, namespace="wordle_coach", registry=self._registry)
        self._requests = prometheus.Histogram(
            "request_seconds",
            "From an event's arrival to its last reply",
            ("platform", "action", "outcome"),
            namespace="wordle_coach",
            registry=self._registry,
            buckets=BUCKETS,
        )
        self._connected = gauge("platform_up", "Whether the platform is logged in", ("platform",))
        self._load = gauge("solver_jobs", "Solver jobs that run or wait", ("lane",))
        assistant.observe = self._observe

    def listening(self, host: str, port: int) -> AbstractAsyncContextManager[None]:
        checks = [web.get(path, self._health) for path in ("/health", "/healthz")]
        return listening([*checks, web.get("/metrics", self._metrics)], host, port)

    def _observe(self, event: Event, outcome: str, seconds: float) -> None:
        source = event.sender.player if isinstance(event, Act) else event.channel or event.server
        labels = (platform_name(source or ""), ACTIONS[type(event)], outcome)
        self._requests.labels(*labels).observe(seconds)

    async def _health(self, _: web.Request) -> web.Response:
        """Report health. One platform will do, or its outage would restart the other."""
        platforms = {name: name in self._assistant.platforms for name in self._platforms}
        try:
            async with asyncio.timeout(SECONDS_TO_ANSWER), self._assistant.store.read() as session:
                await session.dialogue.recall("health")
            database = True
        except (UnavailableError, StoreError, TimeoutError):
            database = False
        healthy = database and any(platforms.values())
        facts = {"healthy": healthy, "database": database, "platforms": platforms}
        return web.json_response(facts, status=200 if healthy else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        for name in self._platforms:
            self._connected.labels(name).set(name in self._assistant.platforms)
        for lane, load in self._assistant.solver.loads().items():
            self._load.labels(lane).set(load)
        headers = {"Content-Type": prometheus.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus.generate_latest(self._registry), headers=headers)
