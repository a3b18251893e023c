"""Survival beyond a trial: its rows and curve, the questions that go with it, and what answers imply."""
