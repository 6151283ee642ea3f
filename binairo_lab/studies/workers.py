"""Run tasks in this process, on several cores or on a Dask cluster, and keep their order."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass

import binairo_lab
from binairo_lab.core.errors import InputError, quoted, whole_number
from binairo_lab.studies.measuring import Measures
from binairo_lab.studies.sources import Task

_ALONE_SECONDS = 1.5
"""About what it costs to start workers. Left to itself, a shorter study does without them."""

_CONNECT_SECONDS = 5
_MOST_JOBS_A_CORE = 4


@dataclass(frozen=True)
class Workers:
    """`jobs` processes on this machine (None for all its cores), or a Dask `scheduler`'s."""

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        # -1 is joblib's word for all cores.
        if self.jobs is not None and whole_number("number of jobs", self.jobs, least=None) != -1:
            whole_number("number of jobs", self.jobs, least=1)
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler):
            raise InputError(
                f"a scheduler is an address such as tcp://host:8786, not {quoted(self.scheduler)}."
            )

    def results(self, tasks: Iterator[Task]) -> Generator[list[Measures], None, None]:
        """Each task's rows, in order. Only a few tasks are under way at a time."""
        if self.scheduler is not None:
            yield from _spread(tasks, _cluster(self.scheduler))
            return
        start = time.monotonic()
        for task in tasks if self.jobs in (None, 1) else ():
            yield task()
            if self.jobs is None and time.monotonic() - start > _ALONE_SECONDS:
                break
        yield from _spread(tasks, _cores(self.jobs))


def _spread(tasks: Iterator[Task], place: AbstractContextManager[None]) -> Iterator[list[Measures]]:
    if (first := next(tasks, None)) is None:
        return
    from joblib import Parallel, delayed
    from joblib.externals.loky.process_executor import BrokenProcessPool

    calls = (
        delayed(_run)(task, binairo_lab.__version__) for part in ([first], tasks) for task in part
    )
    with place, warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*You could benefit from adjusting")  # after a stop
        try:
            with closing(Parallel(return_as="generator")(calls)) as results:
                yield from results
        except BrokenProcessPool as error:
            raise InputError(
                "a worker stopped, perhaps for lack of memory. Run it again, with fewer jobs."
            ) from error


def _run(task: Task, version: str) -> list[Measures]:
    if version != binairo_lab.__version__:
        raise InputError(
            f"a worker has binairo-lab {binairo_lab.__version__}, and this study is made with "
            f"{version}. Install the same version on every worker."
        )
    return task()


@contextmanager
def _cores(jobs: int | None) -> Iterator[None]:
    from joblib import cpu_count, parallel_config

    count = cpu_count() if jobs in (None, -1) else min(jobs, _MOST_JOBS_A_CORE * cpu_count())
    with parallel_config("loky", n_jobs=count, initializer=_serve, initargs=(os.getpid(),)):
        yield


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends if the parent is killed."""

    def watch() -> None:
        while os.getppid() == started_by:
            time.sleep(0.2)
        os._exit(1)

    started_by = parent if os.name == "posix" else os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    from joblib import parallel_config

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            'a scheduler needs Dask. Install it with `pip install "dask[distributed]"`, or in '
            "the project's folder with `uv sync --extra dask`."
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"no Dask scheduler answers at {quoted(address, 80)}. Start one, or check the address."
        ) from error
    try:
        with client, parallel_config("dask", n_jobs=-1, client=client):
            yield
    except (TimeoutError, KilledWorker, ImportError, RuntimeError) as error:
        raise InputError(
            f"the Dask cluster failed: {quoted(str(error), 160)}. It needs workers that have "
            "binairo-lab installed."
        ) from error
