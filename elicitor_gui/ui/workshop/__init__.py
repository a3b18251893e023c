"""Running a panel: private turns, answer files, rounds and privacy."""
