"""Games that the bot plays."""
