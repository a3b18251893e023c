"""The errors that Elicitor raises on purpose. Their text is written for the person at the keyboard."""

from typing import Any


class ElicitorError(Exception):
    """A problem whose message names its cause and can be shown as it is.

    Examples
    --------
    >>> issubclass(InputError, ElicitorError)
    True

    References
    ----------
    The manual: For the analyst (analyst.md).
    """


class InputError(ElicitorError, ValueError):
    """Input that cannot be used. It is also a `ValueError`.

    Examples
    --------
    >>> try:
    ...     Normal(0, -1)
    ... except InputError as error:
    ...     print(error)
    The sd of a normal distribution must be a positive, finite number, not -1.

    References
    ----------
    The manual: For the analyst (analyst.md).
    """


class Refusal(InputError):
    """Judgements that are unfinished or have no solution.

    Parameters
    ----------
    code
        A stable name for the cause, for scripts.
    reason
        The message.
    bounds
        The limits to show, such as ``r_min=0.5``.

    Examples
    --------
    >>> try:
    ...     fit([30, 20, 50], [0.25, 0.5, 0.75])
    ... except Refusal as refusal:
    ...     print(refusal.code)
    not_increasing

    References
    ----------
    The manual: For the analyst (analyst.md).
    """

    def __init__(self, code: str, reason: str, **bounds: Any) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
        self.bounds = bounds
