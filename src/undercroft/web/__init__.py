"""Private: the browser table, with pages rendered on the server, a JSON API and live updates.

The public interface is `undercroft`, `undercroft.store`, `undercroft.lab` and `undercroft.authoring`.
"""
