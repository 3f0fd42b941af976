"""What an admin does with a channel's league, and the bot's own place in the channel."""
