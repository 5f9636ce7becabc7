"""A project's files become one report: found, read, joined, and measured."""
