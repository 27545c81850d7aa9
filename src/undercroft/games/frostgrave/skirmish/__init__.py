"""The game on screen: figures, their actions, and the turn."""
