"""What a Dask worker runs. Each function first takes the coordinator's version of plymeter."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from plymeter import _core
from plymeter.errors import RunError

# A coordinator that was killed releases nothing, so engines end after this many idle seconds.
IDLE_SECONDS = 60.0


class _Run:
    def __init__(self) -> None:
        self.boards = _core.Boards(_set_by_dask())
        self.batches_under_way = 0
        self.timer: threading.Timer | None = None


_lock = threading.Lock()
_runs: dict[str, _Run] = {}
_released: set[str] = set()


def verify(version: str, programs: str) -> None:
    _require(version)
    _core.verify(programs)


def play(version: str, run: str, batch: str) -> str | None:
    """None if the run is over, and nobody waits for the result."""
    with _named(), _boards(run) as boards:
        _require(version)
        return boards.play(batch) if boards else None


def search_trees(version: str, run: str, jobs: str) -> str:
    with _named():
        _require(version)
        return _core.search_trees(jobs)


def release(run: str) -> None:
    with _lock:
        _released.add(run)
        ended = _runs.pop(run, None)
    if ended is not None:
        if ended.timer is not None:
            ended.timer.cancel()
        ended.boards.close()


def _set_by_dask() -> list[str]:
    """The variables that Dask sets for its own workers, such as OMP_NUM_THREADS=1.

    They would hold an engine to one thread, which it is not held to in a local run.
    """
    import dask

    variables = dask.config.get("distributed.nanny.pre-spawn-environ", {})
    return [name for name, value in variables.items() if os.environ.get(name) == str(value)]


def _require(version: str) -> None:
    if version != _core.VERSION:
        raise RunError(f"it has plymeter {_core.VERSION}, and the coordinator has {version}")


@contextmanager
def _named() -> Iterator[None]:
    """Says which worker an error comes from."""
    from distributed import get_worker

    try:
        yield
    except RunError as error:
        raise RunError(f"worker {get_worker().address}: {error}") from None


@contextmanager
def _boards(name: str) -> Iterator[_core.Boards | None]:
    with _lock:
        is_over = name in _released
        run = _Run() if is_over else _runs.setdefault(name, _Run())
        run.batches_under_way += 1
        if run.timer is not None:
            run.timer.cancel()
    try:
        yield None if is_over else run.boards
    finally:
        with _lock:
            run.batches_under_way -= 1
            if run.batches_under_way == 0 and name in _runs:
                run.timer = threading.Timer(IDLE_SECONDS, _expire, [name])
                run.timer.daemon = True
                run.timer.start()


def _expire(name: str) -> None:
    with _lock:
        if name in _runs and _runs[name].batches_under_way == 0:
            _runs.pop(name).boards.close()
