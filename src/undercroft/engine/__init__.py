"""Private: choices, dice, events, views, undo, saves and content packs. Knows no game.

The public interface is `undercroft`, `undercroft.store`, `undercroft.lab` and `undercroft.authoring`.
"""
