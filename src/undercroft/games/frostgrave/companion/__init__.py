"""Companion mode: the dungeon and its tests, for people who play with miniatures."""
