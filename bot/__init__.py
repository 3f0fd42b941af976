"""Wordle Coach: hints, reviews, start words and a league, in chat and in the terminal."""
