"""The errors with which a call to Discord can fail."""

import aiohttp
import discord

# discord.py has already retried rate limits and server errors before it raises one of these.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
