"""How Discord is reached, and the errors with which a call to it can fail."""

import ssl
from functools import cache

import aiohttp
import certifi
import discord

# discord.py has already retried rate limits and server errors before it raises one of these.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def connector() -> aiohttp.TCPConnector:
    """Return connections like discord.py's own, which trust certifi's authorities too."""
    return aiohttp.TCPConnector(limit=0, ssl=_trusting(certifi.where()))


@cache
def _trusting(authorities: str) -> ssl.SSLContext:
    context = ssl.create_default_context()  # which has none in python.org's macOS build
    context.load_verify_locations(authorities)
    return context
