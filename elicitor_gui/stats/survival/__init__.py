"""Survival within a trial and beyond it. Survival is a share from 0 to 1, and times are in any one unit."""
