"""Ranking, rating and searching for start words."""
