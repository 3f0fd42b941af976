"""The search for the best guess."""
