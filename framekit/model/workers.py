"""Running the same shard tasks here, on every core, or on a Dask cluster."""

import gc
import os
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from typing import TypeVar

from framekit.errors import import_extra
from framekit.progress import log, track

Task = TypeVar("Task")
Result = TypeVar("Result")

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# Each shard needs the same large arrays. Linux's allocator would give them back to the system, which is slow to hand
# them out again.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(1 << 25), "MALLOC_TRIM_THRESHOLD_": str(1 << 29)}
# loky would take a large dictionary, such as the Finnish one, for a leak, and have it loaded over and over.
_ENVIRONMENT = _ONE_THREAD | _KEEP_MEMORY | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e9"}


@dataclass(frozen=True)
class Workers:
    count: int
    executor: Executor | None = None

    def map(self, function: Callable[[Task], Result], tasks: Sequence[Task], label: str) -> Iterator[Result]:
        """Yield results in the tasks' order, holding only a few at a time."""
        results = map(function, tasks) if self.executor is None else self._submit(self.executor, function, tasks)
        return iter(track(results, label, total=len(tasks)))

    def prepare(self, function: Callable[[], object]) -> None:
        """Have idle workers load what their next tasks will need. Nothing waits for it; the tasks meet any error."""
        if self.executor:
            for _ in range(self.count):
                self.executor.submit(function)

    def _submit(
        self, executor: Executor, function: Callable[[Task], Result], tasks: Sequence[Task]
    ) -> Iterator[Result]:
        running: deque[Future[tuple[Result, list[str]]]] = deque()
        for number, task in enumerate(tasks, start=1):
            running.append(executor.submit(_with_warnings, function, task))
            while len(running) > (self.count + 1 if number < len(tasks) else 0):
                result, notes = running.popleft().result()
                for note in notes:
                    log.warning(note)
                yield result


def _with_warnings(function: Callable[[Task], Result], task: Task) -> tuple[Result, list[str]]:
    """Run a task in a worker, and bring back its warnings, which nobody would see there."""
    handler, thread = BufferingHandler(sys.maxsize), threading.get_ident()
    log.addHandler(handler)
    try:
        return function(task), [record.getMessage() for record in handler.buffer if record.thread == thread]
    finally:
        log.removeHandler(handler)


@contextmanager
def start_workers(count: int, scheduler: str | None = None) -> Iterator[Workers]:
    """Start ``count`` processes, or none if it is 1; or connect to the Dask scheduler at an address."""
    if scheduler:
        with _connect(scheduler) as workers:
            yield workers
    elif count == 1:
        yield Workers(1)
    else:
        # Unlike the standard pool, loky does not run the user's script again in each worker.
        from loky import BrokenProcessPool, ProcessPoolExecutor

        pool = ProcessPoolExecutor(count, initializer=_prepare_worker, initargs=(os.getpid(),), env=_ENVIRONMENT)
        try:
            with warnings.catch_warnings():
                # loky replaces a worker that has grown, and says so; no task is lost.
                warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while")
                yield Workers(count, pool)
        except BrokenProcessPool as error:
            raise ChildProcessError(
                "A worker was killed, most likely for lack of memory. Run the build again with fewer --workers; "
                "it will resume."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)


def _prepare_worker(parent: int) -> None:
    # Dictionaries and tables are many objects that are never garbage.
    gc.set_threshold(50_000)
    _leave_with_parent(parent)


def _leave_with_parent(parent: int) -> None:
    """End this worker when the build is killed; it would wait for its next task for ever."""
    import psutil

    def watch() -> None:
        while psutil.pid_exists(parent):
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _connect(scheduler: str) -> Iterator[Workers]:
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"No Dask scheduler answers at {scheduler}. Start one with: dask scheduler") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise ConnectionError(f"The scheduler has no workers. Start some with: dask worker {scheduler}") from error
        yield Workers(sum(client.nthreads().values()), client.get_executor(pure=False))
