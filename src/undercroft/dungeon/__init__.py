"""Squares, walls, doors, sight and paths, and builders that grow rooms. Knows no game."""
