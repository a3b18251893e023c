"""Data and default priors by name, for scripts and commands."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.models import Default, Model, model_named
from elicitor_gui.stats.updating.sample import Sample

# Naming what is known turns the normal model into one with a single unknown.
_NARROWED = {("normal", "known_sd"): "normal_mean", ("normal", "known_mean"): "normal_precision"}


def keywords(model: Model) -> dict[str, str]:
    """The names by which a model's summary numbers are given, and the `Sample` field of each."""
    return {label.lower().replace(" ", "_"): field for field, label in model.fields.items()}


def narrowed(model: str, given: Sequence[str]) -> Model:
    name = model_named(model).name
    return model_named(next((_NARROWED[name, key] for key in given if (name, key) in _NARROWED), name))


def observe(
    model: str,
    data: ArrayLike | None = None,
    *,
    labels: Sequence[str] = (),
    whole: float = 1,
    **summary: float,
) -> Sample:
    """Data for `update`, from the raw values or a summary.

    Parameters
    ----------
    model
        Of the data, such as ``"binomial"``, ``"poisson"`` or ``"normal_mean"``.
    data
        The raw values.
    labels
        A multinomial's categories.
    whole
        100 when a proportion is a percentage.
    summary
        In place of `data`, such as ``successes=9, trials=12``.

    Returns
    -------
    Sample

    Examples
    --------
    >>> observe("binomial", [1, 0, 1]) == observe("binomial", successes=2, trials=3)
    True

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    chosen = narrowed(model, list(summary))
    fields = keywords(chosen)
    if unknown := [key for key in summary if key not in fields]:
        raise InputError(
            f"The {chosen.name} model takes {listed(['data', *fields], 'or')}, not {unknown[0]}."
        )
    if data is None and (missing := [key for key in fields if key not in summary] or ["data"] * (not fields)):
        raise InputError(f"The {chosen.name} model also needs {listed(missing)}.")
    if data is not None and (
        twice := [key for key in summary if fields[key] != "known" and key != "exposure"]
    ):
        raise InputError(f"Give either the data or {listed(twice)}, not both.")
    return chosen.sample(
        data, labels=tuple(labels), whole=whole, **{fields[key]: summary[key] for key in summary}
    )


def default(rule: str, layout: Sample) -> Default:
    """The default prior by `rule` for the model and layout of a sample."""
    model = model_named(layout.model)
    rows = {row.rule: row for row in model.defaults(layout)}
    if rule not in rows:
        others = f"It has {listed(rows)}." if rows else "Use maximum entropy."
        raise InputError(f"The {model.name} model has no {rule} prior. {others}")
    return rows[rule]


def distinct_defaults(layout: Sample) -> dict[str, Default]:
    """A model's default priors by title. Rules that give the same prior share an entry."""
    same: dict[str, list[Default]] = {}
    for row in model_named(layout.model).defaults(layout):
        same.setdefault(row.prior.spec().model_dump_json(), []).append(row)
    return {
        "Flat, by every rule" if len(same) == 1 else ", ".join(row.title for row in rows): rows[0]
        for rows in same.values()
    }


def default_prior(rule: str, model: str, *, labels: Sequence[str] = (), whole: float = 1) -> Prior:
    """A prior for a model where no expert was asked. It may be improper.

    Parameters
    ----------
    rule
        ``"uniform"``, ``"haldane"``, ``"jeffreys"`` or ``"reference"``.
    model
        Of the data, such as ``"binomial"``, ``"poisson"`` or ``"normal_mean"``.
    labels
        A multinomial's categories.
    whole
        100 when a proportion is a percentage.

    Returns
    -------
    Prior

    Examples
    --------
    >>> default_prior("jeffreys", "binomial")
    Beta(alpha 0.5, beta 0.5)

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    return default(rule, Sample(model=model_named(model).name, labels=tuple(labels), whole=whole)).prior
