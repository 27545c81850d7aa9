"""Pocket Dungeon 2.0, by Jonathan Gilmour and Matt Mason. An unofficial adaptation."""
