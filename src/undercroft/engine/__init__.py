"""Choices, dice, events, views, undo, saves and content packs. Knows no game."""
