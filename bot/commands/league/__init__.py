"""A channel's league: recording, boards, recaps, history and administration."""
