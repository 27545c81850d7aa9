"""The bot that plays a warband."""

from undercroft.engine.bots import random_bot as tactician

__all__ = ["tactician"]
