"""Grading a game that has been played."""
