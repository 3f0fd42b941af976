"""A model of how people guess, which finds the words behind a grid of colours."""
