"""How results get into a league: pastes, edits, backfills and imports."""
