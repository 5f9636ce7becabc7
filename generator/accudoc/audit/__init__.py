"""Recomputes the errors and summaries that a source printed, from the source's own data."""
