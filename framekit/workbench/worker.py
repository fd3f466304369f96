"""The process that runs a study for the workbench, so that pages stay quick meanwhile."""

import logging
import os
import signal
import threading
import traceback
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

import psutil

from framekit.chat.prompt import Prompt
from framekit.decisions import Results
from framekit.errors import FramekitError
from framekit.progress import log
from framekit.study.collecting import Collection
from framekit.study.run import run_study
from framekit.study.sheets import Sheets
from framekit.study.steps import collected_notes


class Order(NamedTuple):
    """A run that is not ``whole`` ends once the sheets are written."""

    number: int
    study: Path
    folder: Path
    encoding: str | None
    whole: bool


class Working(NamedTuple):
    title: str
    done: int


class Collected(NamedTuple):
    number: int
    results: Results
    languages: list[str]
    models: Mapping[str, Path]
    #: What each step remarks, or why it was not possible, by the step's name.
    notes: Mapping[str, list[str]]
    #: What a chat model has still to answer.
    prompts: list[Prompt]


class Ended(NamedTuple):
    number: int
    error: str = ""
    report: Path | None = None


class _EnoughError(Exception):
    """The rest of the run is not wanted now."""


class _Run:
    def __init__(self, order: Order, line: Connection, waiting: "SimpleQueue[Order]") -> None:
        self.order, self.line, self.waiting, self.has_data = order, line, waiting, False

    def step(self, title: str, done: int) -> None:
        if self.has_data and not (self.order.whole and self.waiting.empty()):
            raise _EnoughError
        self.line.send(Working(title, done))

    def collected(self, results: Results, collection: Collection, sheets: Sheets) -> None:
        steps, models = collection.steps.done, {code: one.path for code, one in collection.models.items()}
        notes = {
            name: [*filter(None, [step.obstacle]), *step.notes, *sheets.notes[name]] for name, step in steps.items()
        }
        languages = [one.name for one in collection.study.languages]
        prompts = collection.chat.pending if collection.chat else []
        if collection.chat:
            with collected_notes() as told:
                collection.chat.tell()
            # The last note says how to reply without the workbench.
            notes["chat"] = told[:-1]
        self.line.send(Collected(self.order.number, results, languages, models, notes, prompts))
        self.has_data = True

    def go(self) -> Ended:
        number, study, folder, encoding, _ = self.order
        try:
            return Ended(number, report=run_study(study, folder, encoding=encoding, watcher=self).report)
        except _EnoughError:
            return Ended(number)
        except (FramekitError, OSError) as error:
            return Ended(number, str(error))
        except Exception as error:
            traceback.print_exc()
            return Ended(number, f"framekit failed with {error!r}. The terminal has the details; please report them.")


def work(line: Connection) -> None:
    """Carry out the latest order, again and again."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    log.handlers, log.propagate = [logging.NullHandler()], False
    waiting: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_listen, args=(line, waiting), daemon=True).start()
    while True:
        order = waiting.get()
        if waiting.empty():
            line.send(_Run(order, line, waiting).go())


def _listen(line: Connection, waiting: "SimpleQueue[Order]") -> None:
    """End with the workbench, however that ends. A run may be killed at any point."""
    with suppress(EOFError, OSError):
        while order := line.recv():
            waiting.put(order)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)
