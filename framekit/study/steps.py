"""Steps that are done again only when what they are made from has changed, and the record of that."""

import json
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from framekit.decisions.log import FILE
from framekit.errors import FramekitError
from framekit.files import remove, stated_encoding, write_text
from framekit.progress import log
from framekit.study.folder import RECORD, Folder, digest

FORMAT_VERSION = 2
#: Raised when what a step keeps is laid out anew. A checkout that is updated in place keeps its installed version.
_LAYOUT = 1
_EDITABLE = re.compile(r"table|(translation|filled)-[a-z]{2,3}")

Facts = dict[str, Any]
Make = Callable[[Path], Facts | None]


class NotPossibleError(FramekitError):
    """The study's data do not allow a step. The report says why, and the other steps go on."""


@dataclass
class Step:
    """``inputs`` are fingerprints and settings, ``work`` holds the files as they were made, and ``facts`` the rest."""

    name: str
    title: str
    inputs: Mapping[str, object]
    work: Path
    redone: bool
    facts: Facts
    notes: list[str]
    #: Why the step could not be done; empty if it was.
    obstacle: str
    #: Where each of its files stands in the study's folder.
    outputs: dict[str, Path] = field(default_factory=dict)


class Steps:
    def __init__(self, folder: Folder, announce: Callable[[str, int], None] | None = None) -> None:
        self.folder, self.done, self._announce = folder, dict[str, Step](), announce
        self._version = version("framekit")
        self._marker, record = folder.private / "format", folder.path / RECORD
        #: The version of the folder as it was found; 0 for a new one.
        self.found = 0
        with suppress(OSError, ValueError, KeyError, TypeError):
            self.found = int(
                self._marker.read_bytes()
                if self._marker.is_file()
                else json.loads(record.read_bytes())["format_version"]
            )
        if self.found > FORMAT_VERSION:
            raise FramekitError("This folder was written by a newer framekit. Upgrade framekit.", path=folder.path)
        if not (self.found or (folder.path / FILE).exists()):
            self._refuse_strangers()

    def mark_format(self) -> None:
        write_text(self._marker, str(FORMAT_VERSION))

    def _refuse_strangers(self) -> None:
        """A sheet that only shares a result's name would be read as an edit that deletes the study's own rows."""
        if (self.folder.path / RECORD).exists():
            return
        names = {path.name.partition(".")[0] for path in self.folder.path.iterdir()}
        for name in sorted(filter(_EDITABLE.fullmatch, names)):
            for path in self.folder.versions(f"{name}.tsv"):
                raise FramekitError(
                    "The study writes a sheet of this name, and this one is not its own. Rename it, or choose another "
                    "folder for the results.",
                    path=path,
                )

    def run(self, name: str, title: str, inputs: Mapping[str, object], make: Make) -> Step:
        """Call ``make`` with an empty folder to write in, unless that was done with the same ``inputs``."""
        self.done[name] = self._run(name, title, inputs, make)
        return self.done[name]

    def part(self, name: str, inputs: Mapping[str, object], make: Make) -> Step:
        """Do the same for the slow part of a step, whose inputs change more seldom. Its notes become the step's."""
        part = self._run(name, "", inputs, make)
        for note in part.notes:
            log.warning(note)
        if part.obstacle:
            raise NotPossibleError(part.obstacle)
        return part

    def _run(self, name: str, title: str, inputs: Mapping[str, object], make: Make) -> Step:
        work = self.folder.private / "steps" / name / self.key(inputs)
        outcome = work / ".outcome.json"
        if redone := not outcome.is_file():
            if title:
                log.info(title)
            if title and self._announce:
                self._announce(title, len(self.done))
            self.forget(name)
            work.mkdir(parents=True)
            facts, obstacle = None, ""
            with collected_notes() as notes:
                try:
                    facts = make(work)
                except NotPossibleError as error:
                    obstacle = str(error)
            write_text(outcome, json.dumps({"facts": facts or {}, "notes": notes, "obstacle": obstacle}))
        return Step(name, title, inputs, work, redone, **json.loads(outcome.read_bytes()))

    def key(self, inputs: object) -> str:
        made_from = [self._version, FORMAT_VERSION, _LAYOUT, stated_encoding(), inputs]
        return digest(json.dumps(made_from, sort_keys=True, default=str))

    def reopen(self, step: Step) -> None:
        """Have a step that waits for something done again on the next run. Its files stay."""
        (step.work / ".outcome.json").unlink(missing_ok=True)

    def forget(self, name: str) -> None:
        home = self.folder.private / "steps" / name
        # The mark of a finished step goes first, so that a kill leaves no step that only looks finished.
        for outcome in home.glob("*/.outcome.json"):
            remove(outcome)
        remove(home)

    def publish(self, step: Step) -> None:
        """Put all of a step's files into the study's folder."""
        for path in [] if step.obstacle else sorted(step.work.rglob("[!.]*.*")):
            name = path.relative_to(step.work).as_posix()
            step.outputs[name] = place = self.folder.publish(name, path)
            if place.name != path.name:
                step.notes.append(f"An earlier {path.name} was edited, so the current one is {place.name}.")

    def write_record(self) -> None:
        steps = [
            {
                "step": step.name,
                "made_from": step.inputs,
                "files": {
                    self.folder.name(path): mark for path in step.outputs.values() if (mark := self.folder.mark(path))
                },
                "notes": step.notes,
                "not_done": step.obstacle or None,
            }
            for step in self.done.values()
        ]
        record = {"format": "framekit record", "format_version": FORMAT_VERSION, "framekit": self._version}
        path = self.folder.private / RECORD
        write_text(path, json.dumps(record | {"steps": steps}, ensure_ascii=False, indent=1) + "\n")
        self.folder.publish(RECORD, path)


@contextmanager
def if_possible() -> Iterator[None]:
    """Take a refusal in this block for a limit of the data. Files are opened outside it, so a bad one stops the run."""
    try:
        yield
    except FramekitError as error:
        raise NotPossibleError(str(error)) from error


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """Take warnings aside, to be kept with the step that gave them."""
    notes: list[str] = []

    def take(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING and record.getMessage() not in notes:
            notes.append(record.getMessage())
        return record.levelno < logging.WARNING

    log.filters.insert(0, take)  # the innermost block takes them
    try:
        yield notes
    finally:
        log.removeFilter(take)
