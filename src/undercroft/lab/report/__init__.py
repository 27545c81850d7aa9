"""A simulation's results as files, and as part of a page."""
