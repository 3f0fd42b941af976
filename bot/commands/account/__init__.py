"""What belongs to one player: their settings and their data."""
