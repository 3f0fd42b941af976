"""Commands for whoever runs the bot, in the terminal."""
