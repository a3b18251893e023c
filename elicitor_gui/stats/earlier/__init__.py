"""A prior for a new study from earlier ones: the meta-analytic-predictive prior."""
