"""A file per family of commands: declarations, handlers and wording. `table` lists them all."""
