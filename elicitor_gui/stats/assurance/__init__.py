"""The chance that a two-arm trial succeeds: its power, averaged over the priors."""
