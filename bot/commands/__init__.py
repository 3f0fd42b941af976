"""A folder for each feature, with its commands, handlers and wording. `table` lists them all."""
