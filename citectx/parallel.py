"""One function over many items, on several processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the items done, and the items in all."""


def silently(stage: str, done: int, total: int) -> None:
    """The `Progress` of library calls: only the command line prints."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def one_thread() -> None:
    """Workers share the cores among themselves, so their numerical libraries must not."""
    os.environ.update(
        dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
    )


def process_pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, get_context("spawn"), initializer=one_thread)


def mapped(
    function: Callable[[Item], Result], items: Sequence[Item], workers: int, crashed: Callable[[Item], Result]
) -> Iterator[Result]:
    """The results in order. An item that kills its process, as a broken PDF can, gets `crashed(item)` instead."""
    if min(workers, len(items)) <= 1:
        yield from map(function, items)
        return
    done, alone = 0, False
    while done < len(items):
        pool = process_pool(1 if alone else min(workers, len(items)))
        try:
            for result in pool.map(function, items[done : done + 1] if alone else items[done:]):
                done += 1
                yield result
            alone = False
        except BrokenProcessPool:
            # Any running item may be at fault, so the next one is tried by itself.
            if alone:
                done += 1
                yield crashed(items[done - 1])
            alone = not alone
        finally:
            pool.shutdown(cancel_futures=True)
