"""Text to values: options, clues and shares."""
