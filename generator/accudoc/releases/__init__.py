"""The archive in data/releases/. docs/releases.md describes the format, which every later version must open."""
