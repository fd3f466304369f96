"""The prepositions and cases by which languages mark a participant's semantic role. The table is model-labelled."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from framekit.core.language import language_code
from framekit.files import StrPath
from framekit.lexicon.tables import FOLDER
from framekit.table.sheets import read_records

#: Stands for a marker where a language makes the participant its direct object.
OBJECT = "object"


class Relation(NamedTuple):
    """A semantic role, such as ``source``, and an English word for its kind, such as ``out of``."""

    role: str
    gloss: str


class Marker(NamedTuple):
    form: str
    #: False if the marker mainly says something else. The table has it in brackets then.
    is_basic: bool


class Markers(NamedTuple):
    """By language and relation, the markers, the most usual first."""

    table: Mapping[str, Mapping[Relation, tuple[Marker, ...]]]

    def of(self, relation: Relation, language: str) -> tuple[Marker, ...]:
        return self.table.get(language, {}).get(relation, ())

    def relations(self, marker: str, language: str) -> dict[Relation, bool]:
        """Return what a marker may say, and whether that is its basic meaning. The basic meanings come first.

        >>> list(read_markers().relations("с+Gen", "ru").items())[0]
        (Relation(role='source', gloss='off'), True)
        """
        found = [
            (relation, any(own))
            for relation, markers in self.table.get(language, {}).items()
            if (own := [one.is_basic for one in markers if same_marker(one.form, marker)])
        ]
        return dict(sorted(found, key=lambda one: not one[1]))


@lru_cache(4096)
def same_marker(one: str, other: str) -> bool:
    """Whether two markers may be the same. A preposition with no case stands for all its cases."""
    (first, _, case), (second, _, other_case) = (marker.lower().partition("+") for marker in (one, other))
    return first.strip() == second.strip() and (not case or not other_case or case.strip() == other_case.strip())


def read_markers(path: StrPath | None = None) -> Markers:
    """Return the shipped table. The cells of a sheet at ``path``, in the same layout, add to it or replace its own."""
    shipped, added = _shipped(), _read(path) if path else {}
    return Markers({code: {**shipped.get(code, {}), **added.get(code, {})} for code in {*shipped, *added}})


@cache
def _shipped() -> dict[str, dict[Relation, tuple[Marker, ...]]]:
    return _read(FOLDER.parent / "markers.tsv")


def _read(path: StrPath) -> dict[str, dict[Relation, tuple[Marker, ...]]]:
    table: dict[str, dict[Relation, tuple[Marker, ...]]] = {}
    for record in read_records(path, Relation._fields):
        relation = Relation(*(record[name].lower() for name in Relation._fields))
        for column, cell in record.items():
            forms = [form for form in map(str.strip, cell.replace(";", ",").split(",")) if form]
            if column and column not in Relation._fields and forms:
                markers = tuple(Marker(form.strip("()"), not form.startswith("(")) for form in forms)
                table.setdefault(language_code(column), {})[relation] = markers
    return table
