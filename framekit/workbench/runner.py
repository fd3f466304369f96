"""Running a study again whenever something that it is made from has changed."""

import multiprocessing
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from framekit.errors import FramekitError
from framekit.workbench.worker import Collected, Ended, Order, Working, work

_TICK = 0.2
#: Seconds without a change before the data are collected again, and before the report is written too.
_PAUSE, _REST = 0.4, 10.0

#: Marks of what the machine's steps are made from, and of all that the report is made from.
Marks = tuple[object, object]


class Runner:
    """Watches ``marks``, and hands what the worker finds to ``take``."""

    def __init__(
        self,
        place: tuple[Path, Path, str | None],
        marks: Callable[[], Marks],
        take: Callable[[Collected], None],
    ) -> None:
        self._place, self._marks, self._take = place, marks, take
        self.working: Working | None = None
        self.error = ""
        self.report: Path | None = None
        self._ordered = self._ended = 0
        self._collecting = False
        self._sent: Marks = (None, None)
        self._hurry, self._closing = True, threading.Event()
        self._line: Any = None
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    @property
    def has_data(self) -> bool:
        """Whether the machine has answered all that it is asked."""
        return not self._collecting and self._sent[0] == self._marks()[0]

    @property
    def is_finished(self) -> bool:
        """Whether the sheets and the report have every change in them."""
        return self._ended == self._ordered and self._sent == self._marks()

    def hurry(self) -> None:
        """Run the whole study now."""
        self._hurry = True

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _watch(self) -> None:
        seen, since = None, 0.0
        while not self._closing.is_set():
            if (marks := self._marks()) != seen:
                seen, since = marks, time.monotonic()
            quiet = time.monotonic() - since
            try:
                if self._hurry or (marks != self._sent and quiet > _REST and self._ended == self._ordered):
                    self._order(marks, whole=True)
                elif marks[0] != self._sent[0] and quiet > _PAUSE:
                    self._order(marks, whole=False)
                self._hear()
            except FramekitError as error:
                self._note(Ended(self._ordered, str(error)))
            except (EOFError, OSError):
                self._line = None
                self._note(Ended(self._ordered, "The run was stopped, perhaps for lack of memory."))
        if self._line:
            with suppress(OSError):
                self._line.send(None)
                self._process.join(5)

    def _order(self, marks: Marks, *, whole: bool) -> None:
        self._ordered += 1
        self._collecting = self._collecting or marks[0] != self._sent[0] or bool(self.error)
        self._sent, self._hurry = (marks[0], marks[1] if whole else None), False
        if not self._line:
            processes = multiprocessing.get_context("spawn")
            self._line, far = processes.Pipe()
            self._process = processes.Process(target=work, args=(far,))
            self._process.start()
            far.close()
        self._line.send(Order(self._ordered, *self._place, whole))

    def _hear(self) -> None:
        if not self._line:
            self._closing.wait(_TICK)
        elif self._line.poll(_TICK):
            self._note(self._line.recv())
            while self._line.poll():
                self._note(self._line.recv())

    def _note(self, news: Working | Collected | Ended) -> None:
        if isinstance(news, Working):
            self.working = news
        elif isinstance(news, Collected):
            self._take(news)
            self.working, self.error = None, ""
            self._collecting &= news.number < self._ordered
        else:
            self.working, self.error, self.report = None, news.error, news.report or self.report
            self._collecting &= news.number < self._ordered
            self._ended = news.number
