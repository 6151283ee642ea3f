"""A Dask cluster to work on, which is given up if its scheduler or its last worker is gone."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker

from binairo_lab.core.errors import InputError, quoted

_CONNECT_SECONDS = 5
_LOOK_SECONDS = 1
_PATIENCE_SECONDS = 15
"""How long a cluster may be silent, or have no worker. Dask needs a few to restart one."""


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, quoted(address, 80)
        self._threads, self._looked, self._staffed = 0, -float("inf"), time.monotonic()

    def size(self) -> int:
        """The workers' threads, at least 1. It asks again every second, as they come and go."""
        if time.monotonic() > self._looked + _LOOK_SECONDS:
            with self._scheduler_errors():
                threads = self._client.nthreads(callback_timeout=_PATIENCE_SECONDS)
            had_some, self._threads = self._threads, sum(threads.values())
            self._looked = time.monotonic()
            if had_some or self._threads:
                self._staffed = self._looked
            elif self._looked > self._staffed + _PATIENCE_SECONDS:
                raise InputError(
                    f"the Dask cluster at {self._address} has had no worker for "
                    f"{_PATIENCE_SECONDS} seconds. Start one."
                )
        return max(1, self._threads)

    def submit(self, *call: Callable[..., object] | object) -> Any:
        with self._scheduler_errors():
            return self._client.submit(*call, pure=False)

    def result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(_LOOK_SECONDS)
            except TimeoutError:
                if future.status == "error":  # the task's own
                    raise
                self.size()
            except (KilledWorker, ImportError) as error:
                raise InputError(
                    f"the Dask cluster failed: {quoted(str(error), 160)}. It needs workers that "
                    "have binairo-lab installed, and enough memory."
                ) from error
            except (CancelledError, OSError):
                with self._scheduler_errors():
                    raise

    @contextmanager
    def _scheduler_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask has many ways to say that it is not connected
            raise InputError(
                f"the Dask scheduler at {self._address} no longer answers. Start it again."
            ) from error


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"no Dask scheduler answers at {quoted(address, 80)}. Start one, or check the address."
        ) from error
    try:
        yield Cluster(client, address)
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=_CONNECT_SECONDS)  # type: ignore[no-untyped-call]
