"""Private: the games. Each folder holds all that is its own, and none imports another.

The public interface is `undercroft`, `undercroft.store`, `undercroft.lab` and `undercroft.authoring`.
"""
