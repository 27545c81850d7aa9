"""All that a figure can do with its actions. People, bots and enemies all choose among the same acts."""
