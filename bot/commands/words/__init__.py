"""Everyday questions about one word, or one day's answer."""
