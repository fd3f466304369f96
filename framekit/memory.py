"""The results of slow look-ups, which a study keeps from one run to the next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")
P = ParamSpec("P")


class Memory(dict[str, Any]):
    """Holds only what JSON can. A result must not depend on what else was looked up with it, or before."""

    def recall(self, kind: str, keys: Sequence[Key], look_up: Callable[[list[Key]], Iterable[Any]]) -> list[Any]:
        """Return the result for each key. Those that are not known yet are looked up, all in one call.

        >>> memory = Memory()
        >>> memory.recall("length", ["knife"], lambda new: map(len, new))
        [5]
        >>> memory.recall("length", ["saw", "knife"], lambda new: [0] * len(new))
        [0, 5]
        """
        names = [f"{kind} {key}" for key in keys]
        if new := {name: key for name, key in zip(names, keys, strict=True) if name not in self}:
            self.update(zip(new, look_up(list(new.values())), strict=True))
        return [self[name] for name in names]

    def once(self, name: str, look_up: Callable[[], Any]) -> Any:
        """Return a single result."""
        if name not in self:
            self[name] = look_up()
        return self[name]


_in_use: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(memory: Memory) -> Iterator[None]:
    """Inside this block, keep the results of the :func:`remembered` functions in ``memory``."""
    token = _in_use.set(memory)
    try:
        yield
    finally:
        _in_use.reset(token)


def remembered(look_up: Callable[P, Result]) -> Callable[P, Result]:
    """Mark a look-up in framekit's own data, which are slow to open. A tuple may come back as a list.

    >>> @remembered
    ... def length(word):
    ...     return len(word)
    >>> with remembering(memory := Memory()):
    ...     length("saw"), list(memory.values())
    (3, [3])
    """

    @wraps(look_up)
    def recalled(*args: P.args, **kwargs: P.kwargs) -> Result:
        if (memory := _in_use.get()) is None:
            return look_up(*args, **kwargs)
        result: Result = memory.once(f"{look_up.__name__} {args} {kwargs}", lambda: look_up(*args, **kwargs))
        return result

    return recalled
