"""Several questions at once: derived quantities, dependence, groups of shares and related events."""
