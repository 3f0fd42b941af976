"""Help with the bot itself."""
