"""The bot plays by itself: `autoplay` and `simulate`."""
