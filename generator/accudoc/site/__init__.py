"""The site: a map from each address to something that can render itself."""
