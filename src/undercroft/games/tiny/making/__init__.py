"""Adventurers: making them, growing them, and fitting them out."""
