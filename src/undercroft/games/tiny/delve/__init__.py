"""A dungeon that the program runs, for one player or for a group with no Game Master. All of it is ours."""
