"""A prior written down as plain data, so that it can be stored and rebuilt exactly."""

from pydantic import BaseModel, ConfigDict

Parameters = dict[str, float | tuple[float, ...]]


class Spec(BaseModel):
    """A row of `stats.catalogue`, its numbers, and the priors that it wraps or combines."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    family: str
    parameters: Parameters = {}
    parts: tuple["Spec", ...] = ()
    labels: tuple[str, ...] = ()
    """Names of the components of a joint prior."""

    def in_order(self) -> "Spec":
        """The same prior, with the members of each pool in an order that depends only on what they are."""
        parts, weights = [part.in_order() for part in self.parts], self.parameters.get("weights")
        if not isinstance(weights, tuple) or len(weights) != len(parts):
            return self.model_copy(update={"parts": tuple(parts)}) if parts else self
        ranked = sorted(zip(parts, weights, strict=True), key=lambda pair: (pair[0]._rank(), pair[1]))
        parameters = self.parameters | {"weights": tuple(weight for _, weight in ranked)}
        return self.model_copy(update={"parts": tuple(part for part, _ in ranked), "parameters": parameters})

    def identity(self) -> tuple[object, ...]:
        """All that it holds, in a form that can be hashed."""
        parts = tuple(part.identity() for part in self.parts)
        return self.family, tuple(sorted(self.parameters.items())), parts, self.labels

    def _rank(self) -> tuple[object, ...]:
        """To six digits, so that two computers agree on it."""
        values = (self.parameters[name] for name in sorted(self.parameters))
        numbers = (x for value in values for x in (value if isinstance(value, tuple) else (value,)))
        return self.family, [float(f"{x:.6g}") for x in numbers], [part._rank() for part in self.parts]
