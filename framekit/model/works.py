"""Where each work starts in a model's shards. A shard whose works are all unnamed has no such file."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path

from framekit.files import write_text

#: The token at which a work starts, and its citation.
Places = Sequence[tuple[int, str]]


def save_places(path: Path, places: Places) -> None:
    write_text(path, json.dumps(places, ensure_ascii=False), private=True)


def load_places(path: Path) -> Places:
    return json.loads(path.read_bytes()) if path.exists() else []


def carry_over(paths: Iterable[tuple[Path, Path]]) -> None:
    """Copy the places of shards, given in order, so that each begins with the work that the one before ended in."""
    running = ""
    for source, target in paths:
        places = [(0, running), *load_places(source)]
        if any(work for _, work in places):
            save_places(target, places)
        running = places[-1][1]


def work_at(places: Places, token: int) -> str:
    return places[bisect_right(places, token, key=lambda place: place[0]) - 1][1] if places else ""
