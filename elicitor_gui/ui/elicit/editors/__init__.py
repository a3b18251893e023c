"""The editors of answers, concordances and verdicts, and their parts."""
