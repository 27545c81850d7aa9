"""What the role-playing games share: seats, the log, open picks, results that can be changed, and dice."""
