"""How much of the machine a computation may use. The compiled part reads it at each call."""

from collections.abc import Iterator
from contextlib import contextmanager

from . import _core
from ._numbers import word


def _holding(threads: int, memory: int, seconds: float) -> Iterator[None]:
    token = _core.limits.set((threads, memory, seconds))
    try:
        yield
    finally:
        _core.limits.reset(token)


@contextmanager
def limits(*, threads: int | None = None, max_memory: int | None = None) -> Iterator[None]:
    """Within the `with` block, use at most this many threads and this many bytes.

    The defaults are every core and half of the memory that this process may use. Work that is
    estimated to need more memory raises LimitError. Other Python threads are not affected.
    """
    outer_threads, outer_memory, seconds = _core.limits.get()
    yield from _holding(
        outer_threads if threads is None else word("threads", threads, 1, bits=32),
        outer_memory if max_memory is None else word("max_memory", max_memory, 1),
        seconds,
    )


@contextmanager
def modest_limits() -> Iterator[None]:
    """For work that nobody asked for, such as a picture: it raises LimitError rather than wait."""
    most_memory, seconds = 256 << 20, 2.0
    threads, memory, _ = _core.limits.get()
    yield from _holding(threads, min(memory or most_memory, most_memory), seconds)
