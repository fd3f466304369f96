"""Languages go by many names (ru, rus, Russian, русский); framekit uses the shortest ISO 639 code."""

import json
import lzma
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from framekit.text import fold, name_key, tidy

GLOTTOCODE = re.compile("[a-z0-9]{4}[1-9][0-9]{3}")
#: What Unicode's CLDR knows of languages; see corpora/make_language_names.py.
CLDR = Path(__file__).parent.parent / "data" / "cldr"


@dataclass(frozen=True, slots=True)
class Language:
    """One identity under all of a language's names and codes. A dialect or a private name is a language too.

    >>> Language.of("французский") == Language.of("fr"), Language.of("Ga") == Language.of("Irish")
    (True, False)
    >>> Language.of("deu").name, Language.of("Izhma Komi").name
    ('German', 'Izhma Komi')
    """

    code: str
    #: Its English name, or else the name as it was given.
    name: str = field(compare=False)
    glottocode: str = field(default="", compare=False)
    family: str = field(default="", compare=False)
    #: Its latitude and longitude.
    place: tuple[float, float] | None = field(default=None, compare=False)
    #: What else a word list calls it.
    aliases: tuple[str, ...] = field(default=(), compare=False)
    #: Its ISO 639-3 code, and its id in the dataset that it came from.
    iso: str = field(default="", compare=False)
    id: str = field(default="", compare=False)

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(name: str) -> "Language":
        """Return the language that a table or a person names so."""
        name = tidy(name).removesuffix(".")
        # Aka and Ga are languages, while aka and ga are the codes of Akan and Irish.
        if len(name) <= 3 and name.istitle():
            return Language(name, name)
        code = language_code(name.replace("_", " "))
        return Language(code, _names().get(code, name))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.code, *self.aliases, self.glottocode, self.name)))

    def completed(self, other: "Language") -> "Language":
        """Fill in what is not given here from another record of the same language."""
        lacking = (one.name for one in fields(self) if not getattr(self, one.name))
        return replace(self, **{name: getattr(other, name) for name in lacking})

    def differs_from(self, other: "Language") -> bool:
        """Tell whether two records have other Glottocodes, whatever their names."""
        return bool(self.glottocode and other.glottocode) and self.glottocode != other.glottocode

    def spelling_in(self, names: Iterable[str]) -> str:
        """Return the first of ``names`` that is this language's, or else its own name."""
        return next((name for name in names if Language.of(name) == self), self.name)


def language_code(name: str, *, known: bool = False) -> str:
    """Return the code of a language given by code or name. An unknown one is folded, or with ``known`` is empty.

    >>> language_code("rus"), language_code("French"), language_code("немецкий"), language_code("gloss", known=True)
    ('ru', 'fr', 'de', '')
    """
    # "No." heads a column of numbers, and is not Norwegian.
    key = name_key(name) if len(name) > 4 and name_key(name) in _codes() else fold(name)
    code = key if len(key) == 2 else _codes().get(key, key)
    # Norwegian corpora, dictionaries and vectors are Bokmål under either code.
    return "" if known and code not in _names() else "no" if code == "nb" else code


def tagged_language(tag: str, *, known: bool = False) -> str:
    """Return the language of a tag that may go on to name a script or a region.

    >>> [tagged_language(tag) for tag in ("pt_BR", "zh-Hans", "ani-Cyrl", "mhr", "qaa-x-kal")]
    ['pt', 'zh', 'ani', 'chm', 'qaa']
    """
    return language_code(re.split("[-_]", tag.strip())[0], known=known)


def regions(code: str) -> set[str]:
    """Return the countries that have a variety of a language, such as ``BR`` for Portuguese."""
    return set(_cldr()["regions"].get(code, ()))


def is_written_like(word: str, code: str) -> bool:
    """Tell whether a word is in the script of a language's own name. Where that is not known, any script will do."""
    return _cldr()["scripts"].get(code) in (None, unicodedata.name(word[0], "?").split()[0])


def language_name(code: str, *, shown_in: str = "en") -> str:
    """Return a language's name in English or in the language with the code ``shown_in``, or else the code itself.

    >>> language_name("deu"), language_name("German", shown_in="fr"), language_name("Izhma Komi", shown_in="fr")
    ('German', 'allemand', 'Izhma Komi')
    """
    return (_names() if shown_in == "en" else _names_in(shown_in)).get(language_code(code), code)


def _names() -> dict[str, str]:
    return _cldr()["names"]["en"]


@cache
def _names_in(code: str) -> dict[str, str]:
    with ZipFile(CLDR / "names.zip") as packed:
        return json.loads(packed.read(f"{code}.json")) if f"{code}.json" in packed.namelist() else {}


@cache
def _codes() -> dict[str, str]:
    known = _cldr()
    names = {fold(name): code for own in known["names"].values() for code, name in own.items()}
    return names | known["aliases"] | {"français": "fr", "deutsch": "de"}


@cache
def _cldr() -> Any:
    return json.loads(lzma.decompress((CLDR / "languages.json.xz").read_bytes()))
