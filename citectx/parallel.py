"""One function over many items, on several processes or on Ray."""

import logging
import os
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

from citectx.errors import InputError, missing_extra

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")

QUIET_RAY = {"RAY_USAGE_STATS_ENABLED": "0"}
# Otherwise Ray turns a loopback address into the computer's network address, on every system.
LOOPBACK_RAY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the items done, and the items in all."""

Engine = tuple[Callable[[Any], Any], Callable[[Any], Any], int]
"""How to submit an item, how to wait for its result, and how many run at once."""


def silently(stage: str, done: int, total: int) -> None:
    """The `Progress` of library calls: only the command line prints."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    """Workers share the cores among themselves, so their numerical libraries must not."""
    os.environ.update(ONE_THREAD)
    # A worker whose parent was killed would wait for work forever.
    if parent := parent_process():
        threading.Thread(target=lambda: (parent.join(), os._exit(1)), daemon=True).start()  # type: ignore[func-returns-value]


def process_pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, get_context("spawn"), initializer=_start_worker)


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


def streamed(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int = 1, ray: str | None = None
) -> Iterator[Result]:
    """The results in order, from local processes or from Ray. Few items are in flight, so memory stays flat."""
    if ray is None and workers <= 1:
        yield from map(function, items)
        return
    with _ray_engine(function, ray, workers) if ray else _local_engine(function, workers) as (submit, result, slots):
        flying: deque[Any] = deque()
        for item in items:
            flying.append(submit(item))
            if len(flying) >= 4 * slots:
                yield result(flying.popleft())
        yield from map(result, flying)


@contextmanager
def _local_engine(function: Callable[[Item], Result], workers: int) -> Iterator[Engine]:
    pool = process_pool(workers)
    try:
        yield lambda item: pool.submit(function, item), Future.result, workers
    except BrokenProcessPool as error:
        raise InputError("A worker process died, perhaps for lack of memory. Run the command again.") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ray_engine(function: Callable[[Item], Result], address: str, workers: int) -> Iterator[Engine]:
    """Ray schedules the tasks, and runs one again if its worker or node dies. "local" starts a Ray for this run."""
    is_here = address == "local" or address.startswith(("127.", "localhost:"))
    for name, value in (QUIET_RAY | (LOOPBACK_RAY if is_here else {})).items():
        os.environ.setdefault(name, value)
    try:
        import ray
    except ImportError as error:
        raise missing_extra("Running on Ray", "ray") from error
    is_ours = not ray.is_initialized()
    if is_ours:
        own: dict[str, Any] = (
            {"num_cpus": workers, "include_dashboard": False, "_node_ip_address": "127.0.0.1"}
            if address == "local"
            else {}
        )
        try:
            if ":" in address:  # Ray itself would keep trying for many minutes
                host, _, port = address.rpartition("//")[2].rpartition(":")
                socket.create_connection((host, int(port)), timeout=5).close()
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **own)
        except (OSError, ValueError, OverflowError) as error:
            raise InputError(
                f"No Ray answers at {address} ({error}). Start one with `ray start --head`, or use --ray local."
            ) from error
    try:
        yield ray.remote(max_retries=5)(function).remote, ray.get, max(1, int(ray.cluster_resources().get("CPU", 1)))
    finally:
        if is_ours:
            ray.shutdown()
