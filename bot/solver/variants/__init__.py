"""The words and rules of each game, and the folders that hold them."""
