"""Caches that are cheap to make, for values that are soon thrown away."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")

MOST_RECALLED = 4096


class Lazy(dict[K, V]):
    """Works each value out the first time that its key is asked for."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Remembered(Generic[V]):
    """`functools.cached_property`, without the lock that makes it slow before Python 3.12."""

    def __init__(self, work_out: Callable[[Any], V]) -> None:
        self._work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, holder: object, owner: type) -> V:
        if holder is None:
            return self  # type: ignore[return-value]
        value = holder.__dict__[self._work_out.__name__] = self._work_out(holder)
        return value


class Recalling:
    """For what never changes, or else takes a new `__dict__` whenever it does."""

    __slots__ = ()

    @Remembered
    def memos(self) -> dict[Hashable, Any]:
        return {}

    def recall(self, work_out: Callable[..., V], *given: Hashable) -> V:
        """`work_out(self, *given)`, which must read nothing else. Leave what it returns as it is."""
        memos, key = self.memos, (work_out, given)
        value: V | None = memos.get(key)
        if value is None:
            if len(memos) >= MOST_RECALLED:
                memos.clear()
            value = memos[key] = work_out(self, *given)
        return value
