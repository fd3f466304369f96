"""The notes of a study's steps. What a step says alike for several languages is said once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from framekit.study.plan import StudyLanguage
from framekit.study.steps import Step

#: Stands for the name of a step's language.
_NAME = "\0"
#: What is the matter, perhaps with a count; the words or contexts that it concerns; what to do about it.
_LISTING = re.compile(r"([^:]*?)(?: \(\d+\))?: (.*?)\.((?: [A-Z].*)?)")


class Note(NamedTuple):
    title: str
    text: str
    is_obstacle: bool

    def __str__(self) -> str:
        return f"{self.title}{' was not possible.' if self.is_obstacle else ':'} {self.text}"


def notes_of(steps: Iterable[Step], languages: Sequence[StudyLanguage]) -> Iterator[Note]:
    """Yield the steps' notes and obstacles, each where it first comes."""
    names = {one.code: one.name for one in languages}
    alike: dict[object, list[tuple[str, Note]]] = defaultdict(list)
    for step in steps:
        name = names.get(step.name.partition("-")[2], "")
        title, times = _nameless(step.title, name), Counter[object]()
        for text, is_obstacle in [*((note, False) for note in step.notes), (step.obstacle, True)]:
            if text := _nameless(text, name):
                listing = _LISTING.fullmatch(text)
                key = (title, is_obstacle, listing.group(1, 3) if listing else text)
                times[key] += 1  # two notes of one step are not joined
                alike[key, times[key]].append((name, Note(title, text, is_obstacle)))
    return map(_joined, alike.values())


def _nameless(text: str, name: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _NAME, text) if name else text


def _joined(alike: Sequence[tuple[str, Note]]) -> Note:
    *others, last = (name for name, _ in alike)
    names, (title, text, is_obstacle) = f"{', '.join(others)} and {last}" if others else last, alike[0][1]
    if any(note.text != text for _, note in alike):
        by_list = defaultdict(list)
        for name, note in alike:
            listing = _LISTING.fullmatch(note.text)
            assert listing
            matter, listed, advice = listing.groups()
            by_list[listed.replace(_NAME, name)].append(name)
        lists = (f"{listed} ({', '.join(own)})" for listed, own in by_list.items())
        text = f"{matter}: {'; '.join(lists)}.{advice}"
    return Note(title.replace(_NAME, names), text.replace(_NAME, names), is_obstacle)
