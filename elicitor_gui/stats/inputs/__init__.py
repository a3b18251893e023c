"""Which inputs matter to a result or to a choice, by regression on joint draws."""
