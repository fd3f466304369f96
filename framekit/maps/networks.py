"""Reading what a map is compared with: CLICS 4's colexifications, or another map's edges."""

from pathlib import Path
from typing import NamedTuple

from framekit import files
from framekit.errors import FramekitError
from framekit.fetch import cached, find_entry, in_catalogue
from framekit.files import StrPath
from framekit.table.cldf_parts import csv_blocks
from framekit.table.sheets import Record, read_records
from framekit.text import name_key

_CLICS = ("Source_Concept", "Target_Concept", "Family_Count")
_AS_SAVED = [name.lower() for name in _CLICS]
_HOW = "Run `framekit fetch clics4`, and give --compare clics4. Another map needs the columns source and target."


class Network(NamedTuple):
    """Pairs of concepts or frames, each with its number of families if that is told."""

    name: str
    edges: dict[frozenset[str], int | None]
    is_clics: bool = False


def read_network(given: StrPath) -> Network:
    """Read a table of edges, GraphML, or CLICS 4: its file, a folder that holds it, or its name in the catalogue."""
    path = _located(given)
    if files.suffix(path) == ".zip" or _is_clics(path):
        rows = [row for block in csv_blocks(path, _CLICS) for row in zip(*block.values(), strict=True)]
        if not rows or not all(source and target and count.isdecimal() for source, target, count in rows):
            raise FramekitError(f"These are not CLICS 4's colexifications. {_HOW}", path=path)
        return Network("CLICS 4", {frozenset(row[:2]): int(row[2]) for row in rows}, is_clics=True)
    records = _graph(path) if files.suffix(path) == ".graphml" else read_records(path, ["source", "target"], _AS_SAVED)
    is_clics = bool(records) and "source" not in records[0]
    ends = _AS_SAVED[:2] if is_clics else ["source", "target"]
    spellings: dict[str, str] = {}
    edges = {}
    for record in records:
        if not all(map(record.get, ends)):
            raise FramekitError("An edge needs both a source and a target.", path=path, line=record.line)
        pair = frozenset(spellings.setdefault(name_key(record[end]), record[end]) for end in ends)
        edges[pair] = record.integer("families" if "families" in record else "family_count")
    return Network("CLICS 4" if is_clics else path.name, edges, is_clics)


def _located(given: StrPath) -> Path:
    path = Path(given)
    name = "clics4" if name_key(str(given)).replace(" ", "") in ("clics", "clics4") else str(given)
    if not path.exists():
        if not in_catalogue(name):
            raise FramekitError(f"There is no such file. {_HOW}", path=path)
        if not (fetched := cached(find_entry(name))):
            raise FramekitError(f"{name} is not downloaded yet. Run `framekit fetch {name}` once, and try again.")
        path = fetched
    if not path.is_dir():
        return path
    found = [one for folder in (path, path / "cldf") for one in sorted(folder.glob("*colexifications.csv*"))]
    if not found:
        raise FramekitError(f"This folder has no colexifications.csv.zip. {_HOW}", path=path)
    return found[0]


def _is_clics(path: Path) -> bool:
    """The published file has cells too long for a sheet. A part of it that a person saved is read as one."""
    with files.open_bytes(path) as stream:
        return set(_CLICS) <= set(stream.readline(10_000).decode(errors="replace").strip().split(",")[1:])


def _graph(path: Path) -> list[Record]:
    import networkx

    try:
        with files.open_bytes(path) as stream:
            edges = networkx.read_graphml(stream).edges(data="families", default="")
    except (SyntaxError, ValueError, KeyError, networkx.NetworkXError) as error:
        raise FramekitError(f"This is no GraphML that can be read ({error}).", path=path) from error
    names = ("source", "target", "families")
    return [Record(zip(names, map(str, edge), strict=True), path=path, line=0) for edge in edges]
