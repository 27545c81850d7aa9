"""What a figure can be told to do. Each module lists the acts that are open, and carries them out."""
