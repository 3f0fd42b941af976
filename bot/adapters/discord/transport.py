"""How a call to Discord fails."""

import aiohttp
import discord

# discord.py has already retried rate limits and server errors before it raises one of these.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
