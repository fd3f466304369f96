"""The files that came back from speakers: which there are, and the answers of each sitting."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from framekit import files
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.speakers.filled_workbook import read_workbook
from framekit.speakers.form import read_saved
from framekit.speakers.sitting import Sitting, merge_saves
from framekit.table.formats import read_table
from framekit.table.sheets import FORMATS
from framekit.text import fold, likeness
from framekit.translation.types import digest

_IN_FOLDER = (*FORMATS, ".json")
_BACKUPS = "framekit-backups"
#: Two spellings of one name are at least this alike.
_ALIKE = 0.7
_NAME_LETTERS = 60


def read_inbox(paths: StrPath | Iterable[StrPath]) -> Iterator[tuple[Path, Table]]:
    """Yield each sitting's answers, the oldest first, signed with the speaker's name or else the file's."""
    named = [Path(path) for path in ([paths] if isinstance(paths, str) or not isinstance(paths, Iterable) else paths)]
    saves: dict[tuple[str, str], list[tuple[Path, Sitting]]] = defaultdict(list)
    for path, name in _files(named).items():
        # Only the form gives a sitting an id. Any other file is known by its folder and its name.
        folder = name.rpartition("/")[0] or path.resolve().parent.name
        try:
            if not (own := _sittings(path)):
                yield path, _table(path, name, folder)
        except FramekitError as error:
            if path in named or files.suffix(path) != ".txt":
                raise
            log.warning(f"Not used: {error}")
            continue
        for at, sitting in enumerate(own, 1):
            speaker = sitting.speaker or (f"{name}, sheet {at}" if own[1:] else name)
            key = sitting.id or _id(folder, path.stem, str(at), fold(sitting.speaker))
            saves[key, sitting.language].append((path, sitting._replace(speaker=speaker, id=key)))
    sittings = [person for group in saves.values() for person in _by_person(group)]
    for group in sorted(sittings, key=lambda group: group[-1][1].saved):
        yield group[-1][0], merge_saves(save for _, save in group).to_table()


def _files(named: list[Path]) -> dict[Path, str]:
    """Return the files to read, each with a name that no other has: its path below the folder that was given."""
    found: dict[Path, tuple[Path, int]] = {}
    unused: list[Path] = []
    walked = set()

    def walk(path: Path, root: Path) -> None:
        if path.is_dir() and path.name != _BACKUPS and not any(path.glob("*metadata.json")):
            if path.resolve() not in walked:
                walked.add(path.resolve())
                for inner in files.inside(path, "*"):
                    walk(inner, root)
        elif path == root or (path.is_dir() and path.name != _BACKUPS) or files.suffix(path) in _IN_FOLDER:
            found.setdefault(path.resolve(), (path, len(path.relative_to(root).parts) or 1))
        else:
            unused.append(path)

    for path in named:
        walk(path, path)
    if unused := [path for path in unused if path.resolve() not in found]:
        log.warning(f"Not used, as they are no saved form, workbook or table: {', '.join(map(str, unused))}.")
    depths = dict(found.values())
    while True:
        names = {path: "/".join(path.absolute().parts[-depth:]) for path, depth in depths.items()}
        times = Counter(names.values())
        if not (alike := [path for path, name in names.items() if times[name] > 1]):
            return names
        depths |= {path: depths[path] + 1 for path in alike}


def _id(*parts: str) -> str:
    # The letter keeps a spreadsheet from taking it for a number.
    return f"f{digest(*parts)}"


def _sittings(path: Path) -> list[Sitting]:
    suffix = files.suffix(path)
    if path.is_dir() or suffix in (".cxt", ".dm"):
        return []
    if not suffix.startswith((".xls", ".ods", ".numbers")) and (saved := read_saved(path)):
        return [saved]
    return [] if suffix == ".json" else read_workbook(path)


def _table(path: Path, name: str, folder: str) -> Table:
    """A table may name several speakers. Within one folder, a name is one person."""
    table = read_table(path, basis="speaker", source=name)
    sitting = cache(lambda source: _id(folder, path.name if source == name else fold(source)))
    cells = (
        (lexeme, context, replace(cell, sitting=sitting(cell.source)))
        if cell.basis == "speaker" and not cell.sitting
        else (lexeme, context, cell)
        for lexeme, context, cell in table.cells()
    )
    return Table.from_cells(table.contexts, cells, lexemes=table.lexemes).with_languages(table.stated_languages)


def _by_person(saves: list[tuple[Path, Sitting]]) -> list[list[tuple[Path, Sitting]]]:
    """Version 1 let a second speaker type over the first. That shows as another name that contradicts the answers."""
    first, *later = sorted(saves, key=lambda save: (save[1].saved, save[0].stat().st_mtime))
    people = [[first]]
    for path, save in later:
        before = people[-1][-1][1]
        if not save.times and not _is_one_name(before.speaker, save.speaker) and _clash(before, save):
            people.append([(path, save._replace(id=_id(save.id, fold(save.speaker))))])
        else:
            people[-1].append((path, save._replace(id=before.id)))
    return people


def _is_one_name(one: str, other: str) -> bool:
    """Tell whether the shorter name is like some stretch of the longer, as a first name is."""
    short, long = sorted((fold(one)[:_NAME_LETTERS], fold(other)[:_NAME_LETTERS]), key=len)
    stretches = (long[max(0, end - len(short)) : end] for end in range(1, len(long) + len(short)))
    return short == long or (bool(short) and any(likeness(short, part) >= _ALIKE for part in stretches))


def _clash(one: Sitting, other: Sitting) -> bool:
    marks = {(reply.context.id, word): mark for reply in one.replies for word, mark in reply.marks.items()}
    return any(
        marks.get((reply.context.id, word), mark) != mark
        for reply in other.replies
        for word, mark in reply.marks.items()
    )
