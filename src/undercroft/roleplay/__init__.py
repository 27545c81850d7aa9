"""Private: what the role-playing games share, such as seats, the log, open picks and typed dice.

The public interface is `undercroft`, `undercroft.store`, `undercroft.lab` and `undercroft.authoring`.
"""
