"""The interlinear texts of Toolbox and Shoebox: a backslash and a marker open each line."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

from framekit.corpus.field.utterances import BOUNDARIES, Morph, Utterance, Word, analysed, divided, whole_text, words_in
from framekit.corpus.source import Source
from framekit.errors import FramekitError

#: Nearly two million glossed words.
MAX_BYTES = 100_000_000
_ROLES = {
    marker: role
    for role, markers in {
        "text": "tx t txt text",
        "word": "mot w wd word",
        "morph": "mb m mr mo morph",
        "gloss": "ge g gl gls",
        "pos": "ps p pos",
    }.items()
    for marker in markers.split()
}
_TRANSLATION = re.compile(r"(?:ft|f|tf|tr)_?(|e|en|eng|r|ru|f|fr|s|es|d|de|p|pt)")
_LANGUAGES = {"e": "en", "eng": "en", "r": "ru", "f": "fr", "s": "es", "d": "de", "p": "pt"}
_FIELD = re.compile(r"\\(\S+)[ \t]?(.*)")
#: Toolbox lines its columns up by bytes or by letters, by its version. Accents may have been composed since.
_WIDTHS: tuple[Callable[[str], int], ...] = (
    lambda text: len(text.encode()),
    lambda text: len(unicodedata.normalize("NFD", text).encode()),
    len,
    lambda text: sum(not unicodedata.combining(letter) for letter in text),
)


def read_toolbox(source: Source) -> Iterator[Utterance]:
    """Yield each record. A long one is wrapped into several bundles of lines, and has its translation after them."""
    title, found = "", False
    bundles: list[dict[str, str]] = []
    translations: dict[str, str] = {}
    for marker, value in [*_fields(source), ("id", "")]:
        role = _ROLES.get(marker)
        if bundles and (marker in ("id", "ref") or (role == "text" and translations)):
            text = " ".join(word for bundle in bundles for word in bundle["text"].split())
            yield Utterance(text, [word for bundle in bundles for word in _words(bundle)], translations, "", title)
            bundles, translations, found = [], {}, True
        if marker in ("id", "ref"):
            title, translations = value.strip() if marker == "id" else title, {}
        elif role == "text":
            bundles.append({role: value})
        elif role and bundles:
            bundles[-1].setdefault(role, value)
        elif (translation := _TRANSLATION.fullmatch(marker)) and value.strip():
            language = _LANGUAGES.get(translation[1], translation[1])
            translations[language] = f"{translations.get(language, '')} {value}".strip()
    if not found:
        raise FramekitError(
            "No line is marked \\tx or \\t. Rename the text's marker. A lexicon is read if it is exported as LIFT.",
            path=source,
        )


def _fields(source: Source) -> list[tuple[str, str]]:
    """A line without a marker goes on from the one before."""
    fields: list[tuple[str, list[str]]] = []
    for line in whole_text(source, MAX_BYTES).split("\n"):
        if field := _FIELD.match(line.lstrip("\ufeff")):
            fields.append((field[1].lower(), [field[2]]))
        elif fields and line.strip():
            fields[-1][1].append(line.strip())
    return [(marker, " ".join(lines)) for marker, lines in fields]


def _words(bundle: dict[str, str]) -> list[Word]:
    line = "word" if bundle.get("word") else "text"
    forms, morphs = bundle[line].split(), bundle.get("morph", "").split()
    starts, glosses, classes = _by_hyphens(morphs), *(bundle.get(role, "").split() for role in ("gloss", "pos"))
    for width in _WIDTHS:
        columns = {role: _columns(own, width) for role, own in bundle.items()}
        places = list(columns.get("morph", ()))
        if columns[line].keys() <= set(places):
            starts = [at for at, place in enumerate(places) if place in columns[line]]
            glosses, classes = (
                own if len(own) == len(morphs) else [columns.get(role, {}).get(place, "") for place in places]
                for role, own in (("gloss", glosses), ("pos", classes))
            )
            break
    if len(starts) != len(forms):
        return words_in(bundle["text"])
    glosses, classes = (own if len(own) == len(morphs) else [""] * len(morphs) for own in (glosses, classes))
    parts = [divided(whole) for whole in map(Morph, morphs, glosses, classes)]
    spans = pairwise([*starts, len(morphs)])
    return [
        word
        for form, (start, stop) in zip(forms, spans, strict=True)
        for word in analysed(form, [morph for part in parts[start:stop] for morph in part])
    ]


def _columns(line: str, width: Callable[[str], int]) -> dict[int, str]:
    columns, place = {}, 0
    for space, cell in re.findall(r"(\s*)(\S+)", line):
        columns[place := place + len(space)] = cell
        place += width(cell)
    return columns


def _by_hyphens(morphs: list[str]) -> list[int]:
    """Return the morphs that start a word, for lines whose columns an editor has lost."""
    pairs = enumerate(pairwise([" ", *morphs]))
    return [at for at, (before, own) in pairs if before[-1] not in BOUNDARIES and own[0] not in BOUNDARIES]
