"""How every sheet spells what it states of a language: its family, Glottocode, place and ids."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from framekit.core.language import GLOTTOCODE, Language
from framekit.core.merge import add_languages
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.table.sheets import Record

IDENTITY = ("glottocode", "iso", "latitude", "longitude", "language_id")
LATITUDE, LONGITUDE = ("latitude", "lat"), ("longitude", "lon", "long")
_NOT_GIVEN = ("", "?", "-", "–", "—", "na", "n/a", "#n/a", "none")


def language_cells(language: Language) -> dict[str, object]:
    """Return the cells of a language, but for its name."""
    cells = (language.glottocode, language.iso, *(language.place or (None, None)), language.id)
    return {"family": language.family, **dict(zip(IDENTITY, cells, strict=True))}


def stated_columns(table: Table) -> list[str]:
    """Return those of ``IDENTITY`` that hold something."""
    rows = [language_cells(table.language(name)) for name in table.languages if name in table.identities]
    return [name for name in IDENTITY if any(row[name] not in ("", None) for row in rows)]


def stated_language(name: str, record: Record) -> Language:
    """Return a language with what a row states of it."""
    code, iso = (record.get(column, "").lower().rpartition("/id/")[2] for column in ("glottocode", "iso"))
    if code not in _NOT_GIVEN and not GLOTTOCODE.fullmatch(code):
        raise FramekitError(
            f"{record['glottocode']!r} is not a Glottocode, which has four letters and four digits, as stan1293 has.",
            path=record.path,
            line=record.line,
        )
    return replace(
        Language.of(name),
        glottocode="" if code in _NOT_GIVEN else code,
        family=record.get("family", ""),
        place=coordinates(record),
        iso=iso if re.fullmatch("[a-z]{3}", iso) else "",
        id=record.get("language_id", ""),
    )


def stated_languages(rows: Iterable[tuple[str, Record]]) -> tuple[dict[str, Language], Mapping[str, str]]:
    """Return the languages of rows, each with its language's name, and the one spelling that stands for each name."""
    found: dict[str, Language] = {}
    seen = set()
    for name, record in rows:
        if (cells := (name, record.get("family"), *map(record.get, IDENTITY))) not in seen:
            seen.add(cells)
            language = stated_language(name, record)
            if (first := found.get(name, language)).differs_from(language):
                raise FramekitError(
                    f"{name or 'The language'} is {language.glottocode} here, but {first.glottocode} above. Correct "
                    "one, or give the two languages different names.",
                    path=record.path,
                    line=record.line,
                )
            found[name] = first.completed(language)
    languages: dict[str, Language] = {}
    return languages, add_languages(languages, found)


def coordinates(record: Record) -> tuple[float, float] | None:
    """Return a row's latitude and longitude in degrees, if it has both."""
    latitude, longitude = (record.number(next(filter(record.get, names), "")) for names in (LATITUDE, LONGITUDE))
    if latitude is None or longitude is None:
        return None
    if not (abs(latitude) <= 90 and abs(longitude) <= 360):
        raise FramekitError(
            f"{latitude}, {longitude} is no latitude and longitude.", path=record.path, line=record.line
        )
    return latitude, longitude if abs(longitude) <= 180 else (longitude + 180) % 360 - 180
