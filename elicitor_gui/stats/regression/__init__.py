"""A joint prior on the coefficients of a regression, from judgements about concrete cases."""
