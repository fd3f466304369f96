"""Running the same shard tasks here, on every core, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from framekit.errors import FramekitError, import_extra
from framekit.progress import track

Task = TypeVar("Task")
Result = TypeVar("Result")

# Workers whose parent was killed leave after this long without a task.
_IDLE_SECONDS = 20
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


@dataclass(frozen=True)
class Workers:
    count: int
    executor: Executor | None = None

    def map(self, function: Callable[[Task], Result], tasks: Sequence[Task], label: str) -> Iterator[Result]:
        """Yield results in the tasks' order, holding only a few at a time."""
        results = map(function, tasks) if self.executor is None else self._submit(self.executor, function, tasks)
        return iter(track(results, label, total=len(tasks)))

    def _submit(
        self, executor: Executor, function: Callable[[Task], Result], tasks: Sequence[Task]
    ) -> Iterator[Result]:
        running: deque[Future[Result]] = deque()
        for task in tasks:
            running.append(executor.submit(function, task))
            if len(running) > self.count + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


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

        pool = ProcessPoolExecutor(count, timeout=_IDLE_SECONDS, env=_ONE_THREAD)
        try:
            yield Workers(count, pool)
        except BrokenProcessPool as error:
            raise FramekitError(
                "A worker was killed, most likely for lack of memory. Run the build again with fewer --workers; "
                "it will resume."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)


@contextmanager
def _connect(scheduler: str) -> Iterator[Workers]:
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FramekitError(f"No Dask scheduler answers at {scheduler}. Start one with: dask scheduler") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise FramekitError(f"The scheduler has no workers. Start some with: dask worker {scheduler}") from error
        yield Workers(sum(client.nthreads().values()), client.get_executor(pure=False))
