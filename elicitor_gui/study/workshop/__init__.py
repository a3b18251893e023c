"""Running a panel: its rounds, each expert's turn, and their privacy."""
