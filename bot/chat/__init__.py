"""The types that front ends and commands share: events in, replies out. No I/O."""
