"""How questions hang together: shares of a whole, dependence, derived quantities and related events."""
