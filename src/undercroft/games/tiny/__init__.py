"""Tiny Dungeon 2e, on the role-playing table."""
