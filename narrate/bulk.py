"""Splitting numbered work across processes."""

import os
import signal
from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")

IGNORE_INTERRUPTS = (signal.SIGINT, signal.SIG_IGN)
LARGEST_SHARE = 100
SHARES_A_JOB = 4


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(work: Callable[[range], T], count: int, jobs: int, smallest_share: int) -> Iterator[T]:
    """The results of work on the numbers from 1 to `count`, a share at a time and in order."""
    jobs = max(1, jobs)
    size = max(smallest_share, min(LARGEST_SHARE, count // (jobs * SHARES_A_JOB)))
    shares = [range(start, min(start + size, count + 1)) for start in range(1, count + 1, size)]
    jobs = min(jobs, len(shares))
    if jobs <= 1:
        yield from map(work, shares)
        return
    from concurrent.futures import ProcessPoolExecutor

    # Workers are never killed. On Ctrl-C they finish their share, so no file is left half written.
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=IGNORE_INTERRUPTS)
    try:
        yield from pool.map(work, shares)
    finally:
        pool.shutdown(cancel_futures=True)
