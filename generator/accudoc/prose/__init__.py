"""Markdown with live numbers, figures, tables, links and claims."""
