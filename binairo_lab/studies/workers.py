"""Run a study's tasks in this process, on several cores or on a Dask cluster, in their order."""

import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

import binairo_lab
from binairo_lab.core.errors import InputError, quoted, whole_number
from binairo_lab.core.extras import needs_extra
from binairo_lab.studies.columns import Row
from binairo_lab.studies.sources import RowMaker, TaskSource

_ALONE_SECONDS = 6
"""Twice what it costs to start workers. Left to itself, a shorter study does without them."""

_BATCH_SECONDS = 0.25
"""Long enough to repay the trip to a worker, and short enough that a stop loses little."""

_BATCHES_A_WORKER = 2
_MOST_JOBS_A_CORE = 4


class Pool(NamedTuple):
    """Somewhere to `submit` a call, how to get a future's `result`, and the number of workers."""

    submit: Callable[..., Any]
    result: Callable[[Any], Any]
    size: Callable[[], int]


@dataclass(frozen=True)
class Workers:
    """`jobs` processes on this machine (None for all its cores), or a Dask `scheduler`'s."""

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and whole_number("number of jobs", self.jobs, None) != -1:
            whole_number("number of jobs", self.jobs, least=1)  # -1 is joblib's word for all cores
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler):
            raise InputError(
                f"a scheduler is an address such as tcp://host:8786, not {quoted(self.scheduler)}."
            )

    def results(
        self, source: TaskSource, start: int, stop: int
    ) -> Generator[list[Row], None, None]:
        """The rows of each task from `start` to `stop`. Only a few are under way at a time."""
        tasks, work = islice(source.tasks(start), stop - start), source.work(stop - start)
        if self.scheduler is None and self.jobs == 1:
            yield from map(work, tasks)
        elif self.scheduler is None and self.jobs is None:
            yield from _while_short(map(work, tasks), stop - start)
        if first := list(islice(tasks, 1)):
            with _cluster(self.scheduler) if self.scheduler else _cores(self.jobs) as pool:
                yield from _spread(_sent(work, source), chain(first, tasks), pool)


def _while_short(results: Iterator[list[Row]], count: int) -> Iterator[list[Row]]:
    """The first results, until the rest would take long, to judge by two seconds in a row.

    One would not do, as it may be the one in which the compiled kernel is loaded.
    """
    since, done_then, slow = time.monotonic(), 0, 0
    for done, rows in enumerate(results, 1):
        yield rows
        if (spent := time.monotonic() - since) > 1:
            slow = slow + 1 if spent / (done - done_then) * (count - done) > _ALONE_SECONDS else 0
            since, done_then = time.monotonic(), done
            if slow > 1:
                return


def _sent(work: object, source: TaskSource) -> bytes:
    if not source.own_techniques:
        return pickle.dumps(work)
    from binairo_lab.studies.own_code import pickled

    try:
        return pickled(work, source.own_techniques)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"your technique cannot be sent to a worker: {error}. Pass jobs=1."
        ) from error


def _spread(work: bytes, tasks: Iterator[object], pool: Pool) -> Iterator[list[Row]]:
    under_way: deque[Any] = deque()
    size = 1
    while True:
        while len(under_way) < _BATCHES_A_WORKER * pool.size():
            if not (batch := list(islice(tasks, size))):
                break
            under_way.append(pool.submit(_run, binairo_lab.__version__, work, batch))
        if not under_way:
            return
        made, seconds = pool.result(under_way.popleft())
        size = max(1, min(4 * len(made), int(len(made) * _BATCH_SECONDS / max(seconds, 1e-3))))
        yield from made


def _run(version: str, work: bytes, batch: list[object]) -> tuple[list[list[Row]], float]:
    """A batch's rows, and the seconds that they took."""
    if version != binairo_lab.__version__:
        raise InputError(
            f"a worker has binairo-lab {binairo_lab.__version__}, and this study is made with "
            f"{version}. Install the same version on every worker."
        )
    began = time.monotonic()
    return list(map(_received(work), batch)), time.monotonic() - began


@lru_cache(maxsize=1)
def _received(work: bytes) -> RowMaker:
    """Kept from batch to batch, since it knows how long the work has taken in this process."""
    return pickle.loads(work)  # type: ignore[no-any-return]


@contextmanager
def _cores(jobs: int | None) -> Iterator[Pool]:
    from joblib import cpu_count
    from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

    count = cpu_count() if jobs in (None, -1) else min(jobs, _MOST_JOBS_A_CORE * cpu_count())
    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    pool = ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(),), env=one_thread)
    last: deque[Any] = deque(maxlen=1)

    def submit(*call: object) -> Any:
        last.append(pool.submit(*call))
        return last[0]

    try:
        yield Pool(submit, lambda future: future.result(), lambda: count)
    except BrokenProcessPool as error:
        raise InputError("a worker stopped, perhaps for lack of memory. Try fewer jobs.") from error
    finally:
        while last and not (last[0].running() or last[0].done()):
            time.sleep(0.01)  # loky prints a traceback if it is killed before it has queued a call
        pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """It watches the parent itself, since on Windows `os.getppid` never changes."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    with needs_extra("dask", "a scheduler"):
        from binairo_lab.studies.cluster import connected
    with connected(address) as cluster:
        yield Pool(cluster.submit, cluster.result, cluster.size)
