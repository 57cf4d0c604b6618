"""Splitting numbered work across processes."""

import os
import signal
from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")

LARGEST_SHARE = 250
SHARES_A_JOB = 4


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(work: Callable[[range], T], count: int, jobs: int, smallest_share: int) -> Iterator[T]:
    """The results of work on the numbers from 1 to `count`, a share at a time and in order."""
    size = max(smallest_share, min(LARGEST_SHARE, count // (jobs * SHARES_A_JOB)))
    shares = [range(start, min(start + size, count + 1)) for start in range(1, count + 1, size)]
    jobs = min(jobs, len(shares))
    if jobs <= 1:
        yield from map(work, shares)
        return
    from multiprocessing import Pool

    with Pool(jobs, initializer=_leave_interrupts_to_parent) as pool:
        yield from pool.imap(work, shares)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Exiting by exception lets a worker clear away a file that it has half written.
    signal.signal(signal.SIGTERM, _exit)


def _exit(number: int, frame: object) -> None:
    raise SystemExit
