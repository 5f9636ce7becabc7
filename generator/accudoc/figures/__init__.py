"""Figures: small immutable specs, drawn as inline SVG for the site and by matplotlib for exports."""
