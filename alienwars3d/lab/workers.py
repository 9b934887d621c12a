"""Running jobs on every core or on a Dask cluster, with results in a fixed order."""

import collections
import contextlib
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing.connection import wait
from typing import TypeVar

from alienwars3d.support.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")
QUEUED_PER_WORKER = 4
MOST_ON_WINDOWS = 61  # it can wait for no more processes at once


def run_jobs(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """On Ctrl-C, the results that are ready still come out before the interrupt does."""
    workers = workers or os.cpu_count() or 1
    if workers == 1 and not scheduler:
        yield from map(function, jobs)
        return
    waiting = iter(jobs)
    queued: collections.deque[Future[Result]] = collections.deque()
    with _cluster(scheduler) if scheduler else _processes(workers) as (executor, width):
        try:
            while True:
                room = width * QUEUED_PER_WORKER - len(queued)
                queued.extend(
                    executor.submit(function, job) for job in itertools.islice(waiting, room)
                )
                if not queued:
                    return
                result = queued[0].result()
                queued.popleft()
                yield result
        except KeyboardInterrupt:
            yield from (job.result() for job in queued if job.done() and not job.exception())
            raise
        except BrokenExecutor as error:
            raise InputError("a worker process died, perhaps for lack of memory") from error
        finally:
            for job in queued:
                job.cancel()


@contextlib.contextmanager
def _processes(workers: int) -> Iterator[tuple[Executor, int]]:
    if sys.platform == "win32":
        workers = min(workers, MOST_ON_WINDOWS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _serve) as executor:
        yield executor, workers


def _serve() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            wait([parent.sentinel])
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'alienwars3d[dask]'") from None
    try:
        client = distributed.Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler at {address}: {error}") from error
    with client:
        threads = client.nthreads()
        yield client.get_executor(pure=False), max(1, sum(threads.values()))
