"""Private: the commands, and play in the terminal.

The public interface is `undercroft`, `undercroft.store`, `undercroft.lab` and `undercroft.authoring`.
"""
