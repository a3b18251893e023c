"""Figures of many experts' answers, and of their pools."""
