"""A map as a list of shapes, and the writer that turns shapes into SVG. Knows no game."""
