"""The file of a study's decisions. It only grows, a line a decision; to undo is to add a line."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.errors import FramekitError
from framekit.files import StrPath, read_text, replacing
from framekit.files.places import DECISIONS, PRIVATE

FILE, FORMAT_VERSION = DECISIONS, 1
#: What a decision may be about, and the lengths of its id. Decision's docstring lists the ids and the fields.
SUBJECTS = {
    **dict.fromkeys(("context", "frame", "language", "draft"), (1,)),
    **dict.fromkeys(("lexeme", "noun", "file"), (2,)),
    "cell": (3, 4),
}
#: Who is named for the changes that are no person's: keeping the draft that their decisions are about.
FRAMEKIT = "framekit"

Key = tuple[str, ...]


class Decision(NamedTuple):
    """Values for some fields of one thing. ``None`` hands a field back to framekit.

    A thing's ``id`` and its ``fields`` depend on what the decision is ``about``. A sheet's other columns are fields
    too.

    - ``context``, by its id: ``frame`` (an id), ``use``, ``meaning``, ``text``, ``predicate``, ``noun``.
    - ``frame``, by its first name: ``name``, ``definition``, ``into`` (an id), ``use``.
    - ``language``, by its code: ``name``, ``family``, ``glottocode``, ``latitude``, ``longitude``.
    - ``lexeme``, by code and first spelling: ``lexeme``, ``language``, ``use`` (``yes``; ``no``, unless a speaker
      gives it; ``never``).
    - ``noun``, by code and context: ``noun``, ``use``.
    - ``cell``, by code, first spelling, context and perhaps a speaker: ``use``, and ``answer`` (``yes``, ``no``,
      ``unknown``; ``other sense`` counts as no, and ``idiom`` as unknown).
    - ``draft``, by code: ``contexts``, the draft that was kept.
    - ``file``, by its kind (``answers``, ``reply``, ``settings``) and name: ``was`` and ``is``, the fingerprints of a
      file that was handed in through the workbench.
    """

    about: str
    id: Key
    fields: Mapping[str, Any]


@dataclass
class Change:
    """What was decided at one stroke, and is undone at one. ``by`` names the sheet or the program."""

    number: int
    time: str
    by: str
    decisions: list[Decision] = field(default_factory=list)
    #: The number of the change that it undoes.
    undoes: int = 0
    #: Of a sheet: its edition, and fingerprints of its edited cells, so that saving it again repeats nothing.
    edition: str = ""
    seen: Mapping[str, str] = field(default_factory=dict)


class Decisions:
    """The ``history`` of changes, and what stands after them: for each field, the last value that was not undone."""

    def __init__(self, history: Sequence[Change] = ()) -> None:
        self.history, self.undone = list(history), set[int]()
        for change in reversed(self.history):
            if change.undoes and change.number not in self.undone:
                self.undone.add(change.undoes)
        self._standing: dict[str, dict[Key, dict[str, Any]]] = {about: {} for about in SUBJECTS}
        self._former: dict[tuple[str, Key], list[str]] = defaultdict(list)
        for change in self.history:
            for about, key, fields in change.decisions if change.number not in self.undone else ():
                # The latest comes last, which settles cells of lexemes that were joined.
                now = self._standing[about].pop(key, {}) | dict(fields)
                self._standing[about][key] = {name: value for name, value in now.items() if value is not None}
                if name := {"lexeme": fields.get("lexeme"), "language": fields.get("name")}.get(about):
                    self._former[about, key].append(name)

    @property
    def last(self) -> int:
        """The number of a person's last change that stands; 0 if there is none."""
        own = (one.number for one in reversed(self.history) if one.decisions and one.by != FRAMEKIT)
        return next((number for number in own if number not in self.undone), 0)

    def about(self, subject: str) -> dict[Key, dict[str, Any]]:
        return {key: fields for key, fields in self._standing[subject].items() if fields}

    def of(self, subject: str, *key: str) -> Mapping[str, Any]:
        return self._standing[subject].get(key, {})

    def after(self, decisions: Iterable[Decision]) -> "Decisions":
        """Return what would stand after some more decisions, without recording them."""
        return Decisions([*self.history, Change(-1, "", "", list(decisions))])

    def spelt(self, lexeme: Lexeme) -> Lexeme:
        """Return a lexeme as the linguist now writes it and its language."""
        own = self.of("lexeme", Language.of(lexeme.language).code, lexeme.form)
        language = own.get("language", lexeme.language)
        return Lexeme(
            self.of("language", Language.of(language).code).get("name", language), own.get("lexeme", lexeme.form)
        )

    def language_id(self, name: str) -> str:
        """Return the id of the language that is, or once was, written so."""
        former = (key[0] for (about, key), names in self._former.items() if about == "language" and name in names)
        return next(former, Language.of(name).code)

    def lexeme_ids(self, lexeme: Lexeme) -> list[Key]:
        """Return the ids of all that is, or else once was, written so: several, if lexemes were joined."""
        own = self.language_id(lexeme.language), lexeme.form
        now, former = [], []
        for key, fields in self._standing["lexeme"].items():
            if own[0] == (self.language_id(fields["language"]) if "language" in fields else key[0]):
                if fields.get("lexeme", key[1]) == lexeme.form:
                    now.append(key)
                if lexeme.form in self._former.get(("lexeme", key), ()):
                    former.append(key)
        keys = now or former
        is_respelt = "lexeme" in self.of("lexeme", *own)
        return keys if own in keys or (keys and is_respelt) else [*keys, own]


class DecisionLog:
    """The decisions in a study's ``folder``. Any number of programs may record at once, also during a run.

    The first line of ``decisions.jsonl`` gives its format's version. Each other line has the number of its ``change``,
    its ``time``, and who it was made ``by``. Most then ``set`` fields of a :class:`Decision`; the last value stands,
    and ``null`` withdraws it. A line may instead name the change that it ``undoes``, or the cells that were ``seen``
    edited in a sheet. A program answers a cell so::

        result, log = run_study("wet.toml"), DecisionLog("wet-results")
        act = Actions(log.read(), result.table.contexts)
        log.record(act.answer(result.table.lexemes[0], "wet_shirt", "yes"), by="my script")
        table = current(result.results, log.read()).table
    """

    def __init__(self, folder: StrPath) -> None:
        self.path, self._lock = Path(folder) / FILE, Path(folder) / PRIVATE / "decisions.lock"

    def read(self) -> Decisions:
        """Return all that has been decided so far."""
        # Windows cannot replace a file while it is being read.
        with FileLock(self._lock) if os.access(self._lock.parent, os.W_OK) else nullcontext():
            text = self._text()
        return Decisions(_changes(text, self.path))

    def record(self, decisions: Iterable[Decision], *, by: str, **more: Any) -> Change:
        """Add one change. It is on the disk when this returns, and a kill leaves all of it or none."""
        self._lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._lock):
            text = self._text()
            number = max((change.number for change in _changes(text, self.path)), default=0) + 1
            change = Change(number, f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}Z", by, list(decisions), **more)
            head = {"change": number, "time": change.time, "by": by}
            lines = [head | {"about": about, "id": key, "set": dict(own)} for about, key, own in change.decisions]
            added = "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in lines + [head | more] * bool(more))
            _changes(added, self.path)  # refuses what could not be read back
            text = text.strip() or json.dumps({"format": "framekit decisions", "format_version": FORMAT_VERSION})
            with replacing(self.path, private=True) as scratch, scratch.open("wb") as stream:
                stream.write(f"{text}\n{added}".encode())
                stream.flush()
                os.fsync(stream.fileno())
        return change

    def undo(self, number: int | None = None, *, by: str = "undo") -> Change:
        """Undo a change, by default a person's last that stands, and return it. To undo an undoing is to redo."""
        change = self.standing(number)
        self.record([], by=by, undoes=change.number)
        return change

    def standing(self, number: int | None = None) -> Change:
        """Return the change that :meth:`undo` would undo."""
        now = self.read()
        number = now.last if number is None else number
        if not (found := [one for one in now.history if one.number == number and number not in now.undone]):
            raise FramekitError("There is no such change to undo.", path=self.path)
        return found[0]

    def _text(self) -> str:
        return read_text(self.path) if self.path.is_file() else ""


@lru_cache(4)  # a run reads the file for each sheet, and it may hold a whole draft
def _changes(text: str, path: Path) -> list[Change]:
    changes: list[Change] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            said = json.loads(line)
            is_newer = said.get("format_version", 0) > FORMAT_VERSION
            if "format_version" not in said:
                _add(changes, said)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise FramekitError("This is no decision. Mend or delete the line.", path=path, line=number) from error
        if is_newer:
            raise FramekitError("This file was written by a newer framekit. Upgrade framekit.", path=path)
    return changes


def _add(changes: list[Change], said: dict[str, Any]) -> None:
    if not changes or (changes[-1].number, changes[-1].time) != (said["change"], said["time"]):
        changes.append(Change(int(said["change"]), said["time"], said["by"]))
    change = changes[-1]
    if "about" not in said:
        change.undoes, change.edition = said.get("undoes", 0), said.get("edition", "")
        change.seen = said.get("seen", {})
        return
    texts = [*said["id"], *(value for value in said["set"].values() if value is not None and said["about"] != "draft")]
    if len(said["id"]) not in SUBJECTS[said["about"]] or not all(isinstance(text, str) for text in texts):
        raise ValueError(said)
    change.decisions.append(Decision(said["about"], tuple(said["id"]), said["set"]))
