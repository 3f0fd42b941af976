"""What a league shows: boards, stats and recaps."""
