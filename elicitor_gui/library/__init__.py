"""`Project`, a thin layer over the edits that the window makes, and data frames of results."""
