"""Private: maps as lists of shapes, their writers, and the parts of printed sheets. Knows no game.

The public interface is `undercroft`, `undercroft.store`, `undercroft.lab` and `undercroft.authoring`.
"""
