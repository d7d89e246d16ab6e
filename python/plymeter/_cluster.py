"""The coordinator's use of a Dask client. The library decides what goes into each task."""

import contextlib
import queue
import threading
import time
import uuid
from concurrent.futures import Future
from typing import Any

from plymeter import _core, _worker
from plymeter._watcher import log
from plymeter.errors import RunError

# Seconds between two counts of the workers' threads.
CENSUS_EVERY = 2.0
# Seconds to wait for the workers to end their engines. One that does not hear does so by itself.
FAREWELL = 5.0


class Tasks:
    """The tasks of one run."""

    def __init__(self, client: Any) -> None:
        if not hasattr(client, "get_executor") or getattr(client, "asynchronous", False):
            raise TypeError(f"client must be a synchronous dask.distributed.Client, not {client!r}")
        self._client = client
        # Dask would merge calls that look alike.
        self._executor = client.get_executor(pure=False)
        self._run = uuid.uuid4().hex
        self._ended: queue.SimpleQueue[tuple[int, Future[str]]] = queue.SimpleQueue()
        self._threads: int | None = None
        self._census_due = 0.0

    def threads(self) -> int:
        if self._threads is None or time.monotonic() > self._census_due:
            threads = sum(self._ask(self._client.nthreads).values())
            if threads == 0 and self._threads != 0:
                log("the cluster has no workers; waiting for one")
            self._threads, self._census_due = threads, time.monotonic() + CENSUS_EVERY
        return self._threads or 0

    def verify(self, programs: str) -> None:
        arguments = (_worker.verify, _core.VERSION, programs)
        answers = self._ask(self._client.run, *arguments, on_error="return")
        # A worker that cannot be reached is on its way out, and gets no tasks.
        problems = [
            f"worker {worker}: {answer}"
            for worker, answer in sorted(answers.items())
            if answer is not None and not isinstance(answer, OSError)
        ]
        if problems:
            advice = "Each worker needs plymeter, and the same engines at the same paths."
            raise RunError("\n".join([*problems, advice]))

    def submit(self, work: str, number: int, batch: str) -> None:
        arguments = (getattr(_worker, work), _core.VERSION, self._run, batch)
        task = self._ask(self._executor.submit, *arguments)
        task.add_done_callback(lambda task: self._ended.put((number, task)))

    def receive(self, seconds: float) -> tuple[int, str] | None:
        try:
            number, task = self._ended.get(timeout=seconds)
        except queue.Empty:
            return None
        if task.cancelled():
            raise RunError("the cluster has gone, or has cancelled this run's tasks")
        return number, self._ask(task.result)

    def close(self) -> None:
        """Withdraws the unfinished tasks, and ends the run's engines."""

        def release() -> None:
            # Whatever ended the run matters more than a cluster that no longer answers.
            with contextlib.suppress(Exception):
                self._executor.shutdown(wait=False)
                self._client.run(_worker.release, self._run, on_error="ignore")

        thread = threading.Thread(target=release, daemon=True)
        thread.start()
        thread.join(FAREWELL)

    @staticmethod
    def _ask(method: Any, *arguments: object, **keywords: object) -> Any:
        try:
            return method(*arguments, **keywords)
        except RunError:
            raise
        except Exception as error:
            raise RunError(f"the cluster failed: {type(error).__name__}: {error}") from error
