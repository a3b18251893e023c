"""Which of a model's cases were asked already, before its predictors were changed."""

from collections.abc import Sequence

from elicitor_gui.stats.regression.model import Case, RegressionModel
from elicitor_gui.stats.regression.predictor import Predictor, Value


def earlier_place(
    case: Case, now: RegressionModel, before: RegressionModel, cases: Sequence[Case]
) -> int | None:
    """Among `cases`, which are those of `before`. A new name in an old one's place is taken for the same."""
    then: dict[str, Value] = {}
    for one in now.predictors:
        value, name = case.get(one.name, one.base), _former(one.name, [*now.named], [*before.named])
        if name is None:
            if value != one.base:
                return None
        elif (value := _former_value(value, one, before.named[name])) != before.named[name].base:
            then[name] = value
    return cases.index(then) if then in cases else None


def _former_value(value: Value, now: Predictor, before: Predictor) -> Value:
    return value if now.numeric else _former(str(value), now.levels, before.levels) or value


def _former(name: str, now: Sequence[str], before: Sequence[str]) -> str | None:
    if name in before:
        return name
    return before[now.index(name)] if len(now) == len(before) and before[now.index(name)] not in now else None
