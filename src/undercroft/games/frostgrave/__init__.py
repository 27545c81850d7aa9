"""The Frostgrave random dungeon: a companion for the tabletop, and the whole skirmish on screen."""
