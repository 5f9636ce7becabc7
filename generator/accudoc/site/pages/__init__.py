"""What each kind of page says. The theme decides how it looks."""
