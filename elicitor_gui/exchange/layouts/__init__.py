"""The files that import reads. Each layout is one module, and one row in `table`."""
