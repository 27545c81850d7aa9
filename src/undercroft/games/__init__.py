"""The games. Each folder holds all that is its own, and none imports another."""
