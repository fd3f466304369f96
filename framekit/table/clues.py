"""What the content of a table tells of its layout, where no head does."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from framekit.core.language import language_code, language_name
from framekit.text import fold


def is_language(text: str) -> bool:
    """Tell whether a text is a well-known language's name. Codes are not counted: ``cat`` and ``it`` are words."""
    return len(text) > 3 and language_code(text) != fold(text)


def names_languages(labels: Iterable[str]) -> bool:
    """Tell whether a column's or row's labels are languages, of which many may be little known."""
    names = set(labels) - {""}
    codes = [name for name in names if len(name) <= 3 and language_name(name) != name]
    return bool(names) and (len(codes) == len(names) or 3 * sum(map(_mentions_language, names)) >= len(names))


def split_labels(labels: Sequence[str]) -> list[tuple[str, str]]:
    """Return the language, if any, and the form of each lexeme. Brackets hold languages in all labels or in none.

    >>> split_labels(["French: aigu", "spitz (German)", "hüte (Aghul)"]), split_labels(["tomber (de haut)"])
    ([('French', 'aigu'), ('German', 'spitz'), ('Aghul', 'hüte')], [('', 'tomber (de haut)')])
    """
    after = {label: (both[2], both[1]) for label in labels if (both := re.fullmatch(r"([^(]+?) ?\((.+)\)", label))}
    before = {label: (both[1], both[2]) for label in labels if (both := re.fullmatch(r"([^:]+): ?(.+)", label))}
    # A bracket such as (tr) or (pl) is no language's code.
    named = names_languages(language for language, _ in after.values() if len(language) > 3)
    split = (after if named else {}) | before
    return [split.get(label, ("", label)) for label in labels]


def place_of_lexemes(down: Sequence[str], across: Sequence[str]) -> tuple[str, str] | None:
    """Return ``rows`` or ``columns`` and the reason, from the outermost labels, or ``None`` if they do not tell."""
    sides = {"rows": list(filter(None, down)), "columns": list(filter(None, across))}
    clues: dict[str, Callable[[list[str], list[str]], bool]] = {
        "they name languages": lambda these, those: _have_languages(these) and not _have_languages(those),
        "they are in several scripts": lambda these, those: _scripts(these) > 1 == _scripts(those),
        "they are single words, and the other labels are phrases": lambda these, those: (
            not any(map(_is_phrase, these)) and _are_descriptions(those)
        ),
    }
    for reason, holds in clues.items():
        for place, other in (("rows", "columns"), ("columns", "rows")):
            if sides[place] and sides[other] and holds(sides[place], sides[other]):
                return place, reason
    return None


def _mentions_language(label: str) -> bool:
    words = re.split(r"[\s_:,()]+", label.lower())
    return is_language(label) or any(is_language(word) or word in ("dialect", "диалект", "говор") for word in words)


def _have_languages(labels: list[str]) -> bool:
    named = [language for language, _ in split_labels(labels) if language]
    if 2 * len(named) >= len(labels):
        return names_languages(named)
    # A bare label such as `polish` or `it` may as well be a context.
    names = {label for label in labels if not (label.isascii() and label.islower())}
    return 3 * sum(map(_mentions_language, names)) > len(set(labels))


def _scripts(labels: list[str]) -> int:
    """Count the scripts in which labels begin."""
    firsts = (next(filter(str.isalpha, label), "") for label in labels)
    return len({unicodedata.name(letter, "?").split()[0] for letter in firsts if letter} - {"MODIFIER"})


def _is_phrase(label: str) -> bool:
    return " " in label or "_" in label


def _are_descriptions(labels: list[str]) -> bool:
    """Tell phrases from what may be lexemes with their languages, as ``Aghul hüte`` and ``hüte (Aghul)`` are."""
    plain = [label for label in labels if _is_phrase(label) and not re.search(r"[:(.]", label)]
    return 2 * sum(label.islower() or len(label.split()) > 2 for label in plain) > len(labels)
