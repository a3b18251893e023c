"""Several experts' answers combined into one."""

from elicitor_gui.stats.pooling.log_pool import CountLogPool, LogPool
from elicitor_gui.stats.pooling.pools import METHODS, pool
from elicitor_gui.stats.pooling.quantile_pool import QuantilePool
from elicitor_gui.stats.pooling.summary import Summary, summarise

__all__ = ["METHODS", "CountLogPool", "LogPool", "QuantilePool", "Summary", "pool", "summarise"]
