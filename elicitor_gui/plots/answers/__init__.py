"""Figures of one answer."""
