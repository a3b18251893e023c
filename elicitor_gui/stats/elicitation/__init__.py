"""From what each way of asking collects to points on a distribution function, or to a prior."""
