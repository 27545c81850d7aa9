"""Plays many games with bots, and says how they went."""
