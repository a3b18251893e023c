"""A regression prior as a model that takes data, or as draws."""
