"""Dungeon Quest: live, by post, or solo."""
