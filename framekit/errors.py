"""The one exception for a user's mistake, and helpers for its wording."""

import importlib
from collections.abc import Collection, Iterable
from types import ModuleType


class FramekitError(ValueError):
    """Input that framekit cannot use. The message gives the place, the cause and the fix."""

    def __init__(self, message: str, *, path: object = None, line: int | None = None) -> None:
        place = ", ".join(([str(path)] if path else []) + ([f"line {line}"] if line else []))
        super().__init__(f"{place}: {message}" if place else message)


def did_you_mean(word: str, known: Iterable[str], *, limit: int = 5) -> str:
    """Return `` Did you mean: a, b?`` for near spellings, or nothing. Ties keep the order of ``known``."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    from framekit.text import fold

    near = process.extract(
        word, list(known), scorer=OSA.distance, processor=fold, score_cutoff=1 + (len(word) > 4), limit=limit
    )
    return f" Did you mean: {', '.join(match for match, _, _ in near)}?" if near else ""


def check_choice(what: str, value: str, choices: Collection[str]) -> None:
    """Refuse an option's value that is not one of ``choices``."""
    if value not in choices:
        raise FramekitError(f"Unknown {what} {value!r}. Choose from: {', '.join(choices)}.")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise FramekitError(
            f'This needs the {module} package. In framekit\'s folder, run: pip install ".[{extra}]"'
        ) from error
