"""Takes the report elsewhere: to GitHub Pages, a wiki, a paper or a zip file."""
