"""The coach for a game of several boards."""
