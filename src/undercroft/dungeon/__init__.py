"""Private: squares, walls, doors, sight and paths, and builders that grow rooms. Knows no game.

The public interface is `undercroft`, `undercroft.store`, `undercroft.lab` and `undercroft.authoring`.
"""
