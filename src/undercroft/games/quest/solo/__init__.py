"""Solo play, in which the program is the Guide."""
