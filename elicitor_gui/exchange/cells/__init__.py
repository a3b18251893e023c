"""Files as sheets of cells, and what can be wrong with them."""
