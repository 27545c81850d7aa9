"""The advisor, the simulator and the Gymnasium environment. Knows no game."""
