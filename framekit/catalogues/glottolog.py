"""Which of Glottolog's languages a name or a code stands for (Hammarström, Forkel, Haspelmath and Bank 2024)."""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from framekit.catalogues.shipped import shipped_rows
from framekit.core.language import GLOTTOCODE, Language, language_code, language_name
from framekit.errors import did_you_mean
from framekit.text import name_key, tidy

VERSION = "5.1"
# Usual names that neither CLDR nor Glottolog has in this form.
_ALSO = {"mandarin": "cmn", "farsi": "pes", "serbo croatian": "hbs", "slovene": "slv", "ancient greek": "grc"}
_ALSO |= {"modern standard arabic": "arb", "sinhalese": "sin", "kirghiz": "kir", "uighur": "uig"}
_PLAIN_VARIETY = re.compile(r" язык$| \((standard|литературный)( \w+)*\)$", re.IGNORECASE)


class Languoid(NamedTuple):
    """A language, a dialect or a family. ``code`` has two letters, and ``family`` is the largest one it is in."""

    glottocode: str
    name: str
    level: str
    iso: str
    code: str
    family: str
    latitude: str
    longitude: str

    @property
    def language(self) -> Language:
        place = (float(self.latitude), float(self.longitude)) if self.latitude else None
        code = language_code(self.code or self.iso or self.glottocode)
        return Language(code, self.name, self.glottocode, self.family, place, iso=self.iso)

    def __str__(self) -> str:
        kind = {"family": "a group", "dialect": "a dialect"}.get(self.level, "")
        return f"{self.glottocode} {', '.join(filter(None, [self.name, kind, self.family]))}"


class Match(NamedTuple):
    """What a name stands for, or else what it may stand for. A private name has neither."""

    found: Languoid | None = None
    candidates: tuple[Languoid, ...] = ()


def by_code(code: str) -> Languoid | None:
    """Return the entry of a Glottocode or an ISO 639 code."""
    return _codes().get(code.lower())


@lru_cache(maxsize=4096)
def match(name: str) -> Match:
    """Look up a code, or a name in English or Russian. A name that several entries share is never settled here.

    >>> match("немецкий").found.glottocode, match("Tonga").found, len(match("Tonga").candidates) > 2
    ('stan1295', None, True)
    """
    name = _PLAIN_VARIETY.sub("", tidy(name))
    if GLOTTOCODE.fullmatch(name.lower()):
        return Match(by_code(name))
    key, code = _key(name), language_code(name.replace("_", " "), known=True)
    # Aka and Ga are languages, while aka and ga are the codes of Akan and Irish.
    is_code = len(name) <= 3 and name.isascii() and not name.istitle()
    if is_code and (name.islower() or key not in _names()) and (found := by_code(name) or by_code(code)):
        return Match(found)
    if len(name) <= 3 and name.isascii() and not is_code and _key(language_name(code)) != key:
        code = ""
    same = _names().get(key, [])
    languages = [one for one in same if one.level == "language"]
    # Other accents may make another name, and a dialect's one word may well be another village's.
    sure = [one for one in same if name.isascii() or name_key(one.name).startswith(name_key(name))]
    sure = [one for one in sure if one.level == "language" or (one.level == "dialect" and " " in key)]
    is_plain = (sure and len({one.family for one in same}) == 1) or by_code(code) in languages
    if len(languages) == 1 and _key(languages[0].name) == key and is_plain:
        return Match(languages[0])
    if key in _ALSO or (by_code(code) and (len(code) == 2 or not same)):
        return Match(by_code(_ALSO.get(key, code)))
    if len(same) == 1 and (sure or (code and same[0].level == "dialect")):
        return Match(same[0])
    wider = _containing(_key(language_name(code)) if code else key)
    return Match(None, tuple(dict.fromkeys([*languages, *same, *wider])))


def near_names(name: str) -> str:
    """Return `` Did you mean: …?`` for a name that Glottolog spells a little differently."""
    return did_you_mean(name, dict.fromkeys(one.name for one in _entries() if one.level in ("language", "family")))


def family_of(name: str) -> str:
    """Return the family of an unsettled name, if all that it may mean is in one, as with ``Komi (Izhma)``."""
    entries = list(match(name).candidates)
    if "(" in name:
        parts = (part for part in map(str.strip, re.split("[()]", name)) if len(part) > 3)
        entries += filter(None, (match(part).found for part in parts if language_code(part, known=True)))
    families = {one.family for one in entries}
    return families.pop() if len(families) == 1 and ("(" in name or entries[1:]) else ""


def _key(name: str) -> str:
    key = name_key(name).replace("-", " ")
    if key.isascii():
        return key
    return "".join(letter for letter in unicodedata.normalize("NFD", key) if not unicodedata.combining(letter))


def _containing(key: str) -> list[Languoid]:
    """Return the languages whose name has these words, as Tundra Nenets has Nenets."""
    words = key.split()
    if len(key) < 4 or not words:
        return []
    return [one for name, one in _words().get(words[0], ()) if f" {key} " in f" {name} "]


@cache
def _entries() -> list[Languoid]:
    return list(map(Languoid._make, shipped_rows("glottolog")))


@cache
def _codes() -> dict[str, Languoid]:
    return {code: one for one in _entries() for code in (one.glottocode, one.iso, one.code) if code}


@cache
def _names() -> dict[str, list[Languoid]]:
    """Glottolog tells namesakes apart in brackets, so each entry is also filed without them."""
    names = defaultdict(list)
    for one in _entries():
        if one.level != "retired":
            key = _key(one.name)
            for name in dict.fromkeys([key, key.partition(" (")[0]]):
                names[name].append(one)
    return dict(names)


@cache
def _words() -> dict[str, list[tuple[str, Languoid]]]:
    words = defaultdict(list)
    for one in _entries():
        if one.level == "language":
            name = _key(one.name).partition(" (")[0]
            for word in set(name.split()):
                words[word].append((name, one))
    return dict(words)
