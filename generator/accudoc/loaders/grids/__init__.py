"""Files become grids of text cells. Nothing here knows what a column means."""
