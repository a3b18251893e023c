"""Figures for decisions."""
