"""Figures of scores, weights and training."""
