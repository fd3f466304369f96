"""Completing what is known of languages from Glottolog. What a source states always wins.

Of CLICS 4's 3,016 names of varieties, 1,087 are settled and 385 asked about. Of the settled, 22 are not the language
that CLICS means, and 11 of those are of another family. The rules were tightened once on these names.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from framekit.catalogues import glottolog
from framekit.catalogues.glottolog import Languoid
from framekit.core.language import GLOTTOCODE, Language, language_code
from framekit.core.table import Table
from framekit.progress import log
from framekit.text import counted, first_few

#: Given a name and its candidates, returns the one that a person chose, if any.
Chooser = Callable[[str, Sequence[Languoid]], Languoid | None]

_chooser: ContextVar[Chooser | None] = ContextVar("chooser", default=None)
_SHOWN = 8


@contextmanager
def asking(chooser: Chooser | None) -> Iterator[None]:
    """Inside this block, ambiguous names are put to ``chooser``."""
    token = _chooser.set(chooser)
    try:
        yield
    finally:
        _chooser.reset(token)


def find_language(name: str) -> Language:
    """Return the language of a name, an ISO 639 code or a Glottocode, with all that Glottolog knows of it.

    A private or an ambiguous name is a language too, with no Glottocode.

    >>> french = find_language("французский")
    >>> french.glottocode, french.family, french.place
    ('stan1290', 'Indo-European', (48.0, 2.0))
    >>> find_language("stan1290") == french, find_language("Our village").glottocode
    (True, '')
    """
    found = glottolog.match(name).found
    return found.language if found and GLOTTOCODE.fullmatch(name.lower()) else completed(Language.of(name), name)


def completed(stated: Language, name: str) -> Language:
    """Fill in what is not stated of the language that goes by ``name``."""
    entry = _entry(stated, name)
    if not entry and candidates(stated, name) and (chooser := _chooser.get()):
        entry = chooser(name, candidates(stated, name))
    if not entry:
        code = name.lower() if GLOTTOCODE.fullmatch(name.lower()) else ""
        return replace(stated, glottocode=stated.glottocode or code, family=stated.family or glottolog.family_of(name))
    return stated.completed(entry.language)


def candidates(stated: Language, name: str) -> tuple[Languoid, ...]:
    """Return the entries between which a person has to choose; none if the language is settled or private."""
    return () if stated.glottocode or _entry(stated, name) else glottolog.match(name).candidates


def identified(table: Table) -> dict[str, Language]:
    """Return each named language of a table, completed. A note tells of those whose name stays ambiguous."""
    languages = {name: completed(table.language(name), name) for name in table.languages if name}
    note_ambiguous(
        languages.items(),
        "To choose, put the Glottocode in a column 'glottocode', of the table or of a --families file.",
    )
    return languages


def note_ambiguous(languages: Iterable[tuple[str, Language]], advice: str) -> None:
    """Say which entries each unsettled name may stand for."""
    lines = [
        f"  {name}: {first_few(found, _SHOWN, '; ')}"
        for name, language in languages
        if (found := candidates(language, name))
    ]
    if lines:
        more = [f"  and {counted(len(lines) - _SHOWN, 'more name')}"] * (len(lines) > _SHOWN)
        opening = "These names do not settle which language is meant, so they have no Glottocode:"
        log.warning("\n".join([opening, *lines[:_SHOWN], *more, f"{advice} `framekit languages NAME` lists them."]))


def with_glottolog(table: Table) -> Table:
    """Give a table's languages the Glottocodes, families and coordinates that it does not state.

    Resampling and counts then go by family.
    """
    languages = identified(table)
    if alone := [name for name, language in languages.items() if not language.family]:
        log.warning(
            f"Languages of no known family each count as one ({len(alone)}): {first_few(alone, _SHOWN, '; ')}. "
            "--families FILE gives them one."
        )
    return table.with_languages(languages)


def spelt_as_in(table: Table, name: str) -> list[str]:
    """Return the table's names for a language, where one side calls it by its Glottocode."""
    is_code = GLOTTOCODE.fullmatch(name.lower())
    among = [other for other in table.languages if is_code or GLOTTOCODE.fullmatch(other.lower())]
    entry = glottolog.match(name).found if among else None
    return [other for other in among if entry and _entry(table.language(other), other) == entry]


def named_alike(tables: Iterable[Table]) -> list[Table]:
    """Give a language one name in all tables, where some of them call it by its Glottocode."""
    done: list[Table] = []
    for table in tables:
        same = {name: [own for first in done for own in spelt_as_in(first, name)] for name in table.languages}
        names = {name: own[0] for name, own in same.items() if len(set(own)) == 1 and own[0] not in table.languages}
        if names and len(set(names.values())) == len(names):
            rows = {one._replace(language=names.get(one.language, one.language)): r for one, r in table.rows.items()}
            stated = {new: replace(table.language(old), glottocode=_code(table, old)) for old, new in names.items()}
            table = replace(table, rows=rows).with_languages(stated)
        done.append(table)
    return done


def _code(table: Table, name: str) -> str:
    return getattr(_entry(table.language(name), name), "glottocode", "")


def _entry(stated: Language, name: str) -> Languoid | None:
    if stated.glottocode:
        return glottolog.by_code(stated.glottocode)
    return glottolog.by_code(stated.iso) if stated.iso else glottolog.match(name).found


def is_named(stated: str, asked: str, *, surely: bool = False) -> bool:
    """Tell whether a file's code may be of the language that a person asks for by any name.

    It ``surely`` is if Glottolog has both as one language. It may be if Glottolog lacks either, as it does a
    village's name and FLEx's private code qaa.
    """
    one, other = find_language(stated), find_language(asked)
    if one.glottocode and other.glottocode:
        return one.glottocode == other.glottocode
    return not surely and not language_code(asked, known=True)
