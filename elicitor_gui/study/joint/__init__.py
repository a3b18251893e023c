"""Several questions at once, for one expert or under the study's own priors.

Wherever a function takes `expert`, an id or `GROUP` means those answers, and None the study's own priors.
"""
