"""Wiktionary's translation tables, as Wiktextract writes them: one JSON object a line."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from framekit import files
from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.translation.sources.entries import Entry, word_class

MAX_LINE = 50_000_000


def read_wiktextract(path: Path) -> Iterator[Entry]:
    """Yield each sense of each word once for every language that it is translated into."""
    with files.open_text(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
            if '"translations"' in line or len(line) == MAX_LINE:
                try:
                    yield from _senses(json.loads(line.lstrip("\ufeff")))
                except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
                    raise FramekitError(
                        "This is not a Wiktextract entry: a JSON object on one line, with word, lang_code and "
                        "translations. Get the file again.",
                        path=path,
                        line=number,
                    ) from None


def _senses(entry: dict[str, Any]) -> Iterator[Entry]:
    source, pos = language_code(entry.get("lang_code") or entry["lang"]), word_class(entry.get("pos", ""))
    senses: dict[tuple[str, object], list[str]] = defaultdict(list)
    # Translations that are tied to a sense come in the order of the senses; the others follow.
    for place, holder in enumerate([*entry.get("senses", ()), entry]):
        for found in holder.get("translations") or ():
            target = found.get("lang_code") or found.get("code") or found.get("lang")
            if target and found.get("word"):
                senses[target, found.get("sense") or place].append(found["word"].strip())
    for (target, _), words in senses.items():
        yield Entry((source, language_code(target)), entry["word"].strip(), pos, words)
