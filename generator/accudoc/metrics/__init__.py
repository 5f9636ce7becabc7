"""Observations become cases, and cases become metrics. Nothing here does I/O or knows a format."""
