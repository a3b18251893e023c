"""The life cycle that answers, concordances and verdicts share."""
