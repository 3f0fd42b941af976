"""Start words: the best ones, a player's own, and the letters behind them."""
