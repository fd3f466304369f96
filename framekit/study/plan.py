"""The study file: what it may say, and what is wrong with it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from framekit.errors import FramekitError, did_you_mean
from framekit.fetch import fetch, in_catalogue
from framekit.files import StrPath, read_text
from framekit.language_codes import language_code
from framekit.speakers.languages import table_name
from framekit.text import clean

FORMAT_VERSION = 1

# A key takes one of some words, a number in a range, or a value of a type. A list of texts may be a single text.
_TEXTS, _GROUPS = "texts", "groups"
_TOP: dict[str, Any] = {
    "format_version": range(1, FORMAT_VERSION + 1),
    "field": str,
    "about": str,
    "glosses": str,
    "dictionaries": _TEXTS,
    "answers": _TEXTS,
    "tables": ("tsv", "csv", "xlsx"),
    "preset": ("default", "thesis"),
    "seed": range(2**32),
    **dict.fromkeys(("languages", "questionnaire", "map"), dict),
}
_LANGUAGE: dict[str, Any] = {
    **dict.fromkeys(("words", "corpus", "dictionaries", "answers"), _TEXTS),
    **dict.fromkeys(("model", "questionnaire", "contact"), str),
    "as_is": bool,
    "parallel": _GROUPS,
}
_QUESTIONNAIRE: dict[str, Any] = {
    **dict.fromkeys(("length", "items", "min_size", "min_count"), range(1, 1_000_001)),
    **dict.fromkeys(("predicative", "objects"), bool),
}
_MAP: dict[str, Any] = {"seconds": range(86_401), "resamples": range(100_001), "through_unknown": bool}
_WANTED: dict[Any, str] = {
    str: "a text in quotation marks",
    bool: "true or false",
    dict: "a section, with its name in square brackets",
    _TEXTS: 'a list such as ["one", "another"]',
    _GROUPS: 'a list of TMX files or of pairs, such as [["text.ru", "text.fr"]]',
}


class Input(NamedTuple):
    """A file or folder under the name that the study gives it. A catalogue entry has no ``local`` path."""

    name: str
    local: Path | None

    def path(self) -> Path:
        return self.local or fetch(self.name)


@dataclass(frozen=True)
class StudyLanguage:
    """One ``[languages.CODE]`` section. A language with ``words`` or a ``questionnaire`` is a source."""

    code: str
    name: str
    words: tuple[str, ...]
    questionnaire: Input | None
    corpus: tuple[Input, ...]
    as_is: bool
    model: Input | None
    dictionaries: tuple[Input, ...]
    parallel: tuple[tuple[Input, ...], ...]
    answers: tuple[Input, ...]
    contact: str

    @property
    def is_source(self) -> bool:
        return bool(self.words or self.questionnaire)


@dataclass(frozen=True)
class Study:
    """A checked study file. docs/study.md explains its keys."""

    path: Path
    text: str
    field: str
    about: str
    glosses: str
    languages: tuple[StudyLanguage, ...]
    dictionaries: tuple[Input, ...]
    answers: tuple[Input, ...]
    tables: str
    preset: str
    seed: int
    questionnaire: dict[str, Any]
    map: dict[str, Any]

    @property
    def sources(self) -> list[StudyLanguage]:
        return [language for language in self.languages if language.is_source]


def read_study(path: StrPath) -> Study:
    """Read a study file, and check its keys, values and paths before any work is done."""
    return _Reader(Path(path)).study()


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path).replace("\ufeff", "")

    def study(self) -> Study:
        content = self._parsed()
        if isinstance(version := content.get("format_version"), int) and version > FORMAT_VERSION:
            raise self._error(f"This study has format {version}, from a newer framekit. Upgrade framekit.")
        top = self._checked(content, _TOP, "")
        if not top.get("field", "").strip():
            raise self._error('Name the field at the top of the file, as in field = "sharp".')
        languages: dict[str, StudyLanguage] = {}
        for name, section in top.get("languages", {}).items():
            language = self._language(name, section)
            if languages.setdefault(language.code, language) is not language:
                raise self._error(f"{language.name} has two sections. Join them.", f"languages.{name}")
        if not any(language.is_source for language in languages.values()):
            raise self._error('No language has words. Add a section such as [languages.en] with words = ["sharp"].')
        glosses = language_code(top.get("glosses", ""))
        for key, code in [("glosses", glosses), *(("contact", one.contact) for one in languages.values())]:
            if code and code not in languages:
                raise self._error(f"{key} must be one of the study's languages: {', '.join(languages)}.", key=key)
        return Study(
            path=self.path,
            text=self.text,
            field=clean(top["field"]),
            about=clean(top.get("about", "")),
            glosses=glosses,
            languages=tuple(languages.values()),
            dictionaries=self._inputs(top, "dictionaries", ""),
            answers=self._inputs(top, "answers", ""),
            tables=top.get("tables", "tsv"),
            preset=top.get("preset", "default"),
            seed=top.get("seed", 0),
            questionnaire=self._checked(top.get("questionnaire", {}), _QUESTIONNAIRE, "questionnaire"),
            map=self._checked(top.get("map", {}), _MAP, "map"),
        )

    def _parsed(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text.replace("\u00a0", " "))
        except RecursionError as error:
            raise self._error("Its brackets are nested too deeply for a study file.") from error
        except tomllib.TOMLDecodeError as error:
            found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
            cause, line = (found[1], int(found[2])) if found else (str(error), None)
            written = self.text.split("\n")[line - 1] if line else ""
            hint = 'Write key = "value", with each text in straight quotation marks and each key once.'
            if "\\" in written:
                hint = "Write paths with / in place of \\."
            raise FramekitError(f"This is not valid TOML: {cause}. {hint}", path=self.path, line=line) from error

    def _language(self, name: str, content: object) -> StudyLanguage:
        section, code = f"languages.{name}", language_code(name)
        if not isinstance(content, dict):
            raise self._error(f"Give each language a section of its own, as in [languages.{name}].", key=name)
        # The code becomes part of files' names.
        if not re.fullmatch(r"\w[\w' -]{0,60}", code):
            raise self._error(f"{name!r} is not a language's code or name, such as fr or French.", section)
        own = self._checked(content, _LANGUAGE, section)
        for one, other in (("corpus", "model"), ("words", "questionnaire")):
            if own.get(one) and own.get(other):
                raise self._error(f"Give {one} or {other}, not both.", section, other)
        return StudyLanguage(
            code=code,
            name=table_name(name),
            words=tuple(clean(word) for text in own.get("words", ()) for word in text.split(",") if clean(word)),
            questionnaire=next(iter(self._inputs(own, "questionnaire", section)), None),
            corpus=self._inputs(own, "corpus", section),
            as_is=own.get("as_is", False),
            model=next(iter(self._inputs(own, "model", section)), None),
            dictionaries=self._inputs(own, "dictionaries", section),
            parallel=tuple(self._inputs({"parallel": texts}, "parallel", section) for texts in own.get("parallel", ())),
            answers=self._inputs(own, "answers", section),
            contact=language_code(own.get("contact", "")),
        )

    def _checked(self, content: Mapping[str, Any], keys: Mapping[str, Any], section: str) -> dict[str, Any]:
        checked: dict[str, Any] = {}
        for written, value in content.items():
            key = written.lower().replace("-", "_")
            if key not in keys:
                hint = did_you_mean(key, keys) or f" The keys here are: {', '.join(keys)}."
                if section and key in _TOP:
                    hint = " Move it to the top of the file, above the first section."
                raise self._error(f"Unknown key {written!r}.{hint}", section, written)
            if key in checked:
                raise self._error(f"{key} is given twice. Keep one.", section, written)
            kind = keys[key]
            checked[key] = [value] if kind in (_TEXTS, _GROUPS) and isinstance(value, str) else value
            if not _fits(checked[key], kind):
                raise self._error(f"{key} must be {_wanted(kind)}, not {value!r:.80}.", section, written)
        return checked

    def _inputs(self, content: Mapping[str, Any], key: str, section: str) -> tuple[Input, ...]:
        found = []
        for name in filter(None, _listed(content.get(key, []))):
            # The other slash would make a study that was written on Windows fail elsewhere.
            path = self.path.parent / Path(name.replace("\\", "/")).expanduser()
            if path.exists():
                found.append(Input(name, path))
            elif matches := _matches(path):
                found += [Input((Path(name).parent / match.name).as_posix(), match) for match in matches]
            elif key in ("corpus", "dictionaries") and in_catalogue(name):
                found.append(Input(name, None))
            else:
                near = did_you_mean(path.name, [one.name for one in path.parent.glob("*")])
                hint = near or " Paths start from the study file's folder; framekit fetch lists the catalogue."
                raise self._error(f"There is no file, folder or catalogue entry {name!r}.{hint}", section, key)
        return tuple(found)

    def _error(self, message: str, section: str = "", key: str = "") -> FramekitError:
        """Point to the key's line in its section, or else to the section's."""
        line, inside = None, not section
        for number, text in enumerate(self.text.split("\n"), 1):
            if head := re.match(r"\s*\[([^\[\],]+)\]", text):
                name = re.sub("[\"']", "", head[1]).strip()
                inside = not section or name == section
                line = number if name in (section, key) else line
            elif key and inside and re.match(rf"\s*{re.escape(key)}\s*=", text, re.IGNORECASE):
                return FramekitError(message, path=self.path, line=number)
        return FramekitError(message, path=self.path, line=line)


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _matches(pattern: Path) -> list[Path]:
    return sorted(path for path in pattern.parent.glob("[!.]*") if path.match(pattern.name))


def _fits(value: Any, kind: Any) -> bool:
    if kind == _TEXTS:
        return isinstance(value, list) and all(isinstance(one, str) for one in value)
    if kind == _GROUPS:
        return isinstance(value, list) and all(_fits(one, _TEXTS) and 0 < len(one) < 3 for one in map(_listed, value))
    if isinstance(kind, range):
        return type(value) is int and value in kind
    return value in kind if isinstance(kind, tuple) else isinstance(value, kind)


def _wanted(kind: Any) -> str:
    if isinstance(kind, range):
        return f"a whole number from {kind[0]} to {kind[-1]:,}"
    return f"one of {', '.join(kind)}" if isinstance(kind, tuple) else _WANTED[kind]
