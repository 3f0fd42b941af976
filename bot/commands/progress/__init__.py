"""A player's reviewed games over time."""
