"""Turns what people send into values: typed text, shares and files."""
