"""The one table that every loader fills and everything else reads."""
