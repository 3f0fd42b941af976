"""Reads what people type: options, turns, clues, periods and times."""
