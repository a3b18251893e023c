"""The bases of every record: frozen, strict about fields, and validated again whenever changed."""

import gc
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError

from elicitor_gui.errors import InputError

if TYPE_CHECKING:
    from elicitor_gui.study.study import Study

LONGEST_LINE = 500
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_LINE)]
Text = Annotated[str, StringConstraints(max_length=100_000)]
Place = tuple[str, str, str]
T = TypeVar("T")
_NO_TEXT = {float, int, bool, type(None)}
Rewrite = Callable[[str, str], str]
"""From a text, and the name of the field that holds it, to another."""


def as_utc(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if not 1970 <= moment.year < 3000:
        raise ValueError(f"{text} is not between the years 1970 and 2999.")
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")


Time = Annotated[str, AfterValidator(as_utc)]


def new_id() -> str:
    return uuid.uuid4().hex


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def local_time(time: str) -> str:
    """A stored time on this computer's clock, to the minute."""
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"


def explain(error: ValidationError) -> str:
    """The first thing wrong with a record, as a sentence."""
    problem = error.errors(include_url=False, include_input=False)[0]
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    field = " ".join(str(part) for part in problem["loc"]).replace("_", " ")
    return f"{field.capitalize()}: {problem['msg']}." if field else f"{problem['msg']}."


_shared_set = lru_cache(maxsize=4096)(set[str])


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def model_post_init(self, _: object, /) -> None:
        """The set of the fields given would be half of a record's size. It never changes, so it is shared."""
        object.__setattr__(self, "__pydantic_fields_set__", _shared_set(frozenset(self.model_fields_set)))

    def model_copy(self, **options: Any) -> Self:
        copy = super().model_copy(**options)
        copy.model_post_init(None)
        return copy

    @classmethod
    def make(cls, **fields: Any) -> Self:
        """Build from a person's input: a bad field raises `InputError`."""
        try:
            return cls(**fields)
        except ValidationError as error:
            raise InputError(explain(error)) from None

    def but(self, **fields: Any) -> Self:
        """A validated copy with some fields changed."""
        return self.make(**{**{name: getattr(self, name) for name in type(self).model_fields}, **fields})


class Stored(Record):
    """A record that a study holds directly, and that an edit puts or removes whole."""

    table: ClassVar[str]
    confidential: ClassVar[bool] = False
    """Whether it is patients' data, which no file but the project may hold."""

    @property
    def key(self) -> str:
        """What identifies the record within its section of its table."""
        raise NotImplementedError

    @property
    def section(self) -> str:
        """Large tables are divided, so that an edit copies one section and not the table."""
        return ""

    @property
    def place(self) -> Place:
        """What identifies the record in a study, in any of its versions."""
        return self.table, self.section, self.key

    @property
    def owners(self) -> tuple[str, ...]:
        """Ids of the questions and experts that this record cannot outlive."""
        return ()

    def check(self, study: "Study", before: "Study") -> None:
        """Raise `InputError` if putting this record, which turned `before` into `study`, breaks a rule."""


@contextmanager
def no_collection() -> Iterator[None]:
    """Records hold no cycles, and scanning them again and again would make the work superlinear."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def rewritten(value: T, rewrite: Rewrite, field: str = "") -> T:
    """A record with `rewrite` applied to its texts; the same object if nothing changes."""
    result: Any = value
    if isinstance(value, str):
        result = rewrite(value, field)
        return value if result == value else result
    if isinstance(value, tuple):
        if value and not isinstance(value[0], float):
            items = tuple(rewritten(item, rewrite, field) for item in value)
            result = value if all(a is b for a, b in zip(items, value, strict=True)) else items
    elif isinstance(value, dict):
        entries = {rewrite(key, field): rewritten(item, rewrite, field) for key, item in value.items()}
        result = value if entries == value else entries
    elif isinstance(value, BaseModel):
        changed = {
            name: new
            for name, old in vars(value).items()
            if type(old) not in _NO_TEXT and (new := rewritten(old, rewrite, name)) is not old
        }
        result = value.model_copy(update=changed) if changed else value
    return result
