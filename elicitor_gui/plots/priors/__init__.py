"""Figures of default priors and posteriors."""
