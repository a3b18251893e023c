"""Taking the priors to a decision."""
