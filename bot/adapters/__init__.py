"""Front ends: each turns its events into requests, and replies into its own messages."""
