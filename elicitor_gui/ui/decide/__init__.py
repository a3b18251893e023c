"""The Decide tab: what the priors mean for a result or a choice."""
