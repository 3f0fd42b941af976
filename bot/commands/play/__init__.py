"""Games with the bot: practice, a daily word, challenges, one board together, and drills."""
