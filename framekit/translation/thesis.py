"""The recipe of Ryzhova (2018), chapter 4: the first sense, checked by the first sense of the way back."""

from collections.abc import Sequence

from framekit.questionnaire import Item
from framekit.text import fold
from framekit.translation.routes import Route
from framekit.translation.sources.base import NOUN
from framekit.translation.types import MISSING, REJECTED, UNVERIFIED, VERIFIED, Choice


def predicates(ahead: Sequence[Route], back: Sequence[Route], words: Sequence[str], pos: str) -> list[Choice]:
    """Keep a first-sense translation if its own first sense has a word of the starting list."""
    origins: dict[str, list[str]] = {}
    for word in words:
        for candidate in _first_sense(ahead[:1], word, pos):
            origins.setdefault(candidate, []).append(word)
    choices = []
    for candidate, origin in origins.items():
        kept = _leads_back(back, candidate, pos, words)
        status = VERIFIED if kept else REJECTED
        choices.append(Choice(candidate, None, kept, float(kept), status, (ahead[0].name,), translates=tuple(origin)))
    return sorted(choices, key=lambda choice: not choice.use)


def noun(ahead: Sequence[Route], back: Sequence[Route], context: Item) -> Choice:
    """Translate a noun in the same way. One that the first source lacks is taken, unchecked, from the next."""
    if found := _first_sense(ahead[:1], context.noun, NOUN):
        kept = [word for word in found if _leads_back(back, word, NOUN, [context.noun])]
        if not kept:
            return Choice("", context, status=REJECTED, sources=(ahead[0].name,), alternatives=found)
        return Choice(kept[0], context, True, 1.0, VERIFIED, (ahead[0].name,), tuple(kept[1:]))
    for route in ahead[1:]:
        if route.kind == ahead[0].kind and (found := _first_sense([route], context.noun, NOUN)):
            return Choice(found[0], context, True, 0.5, UNVERIFIED, (route.name,), found[1:])
    return Choice("", context, status=MISSING)


def _first_sense(routes: Sequence[Route], word: str, pos: str) -> tuple[str, ...]:
    """A word list has no senses, so all of its translations are first."""
    senses = [sense for route in routes for sense in route.senses(word, pos)]
    first = [sense for place, sense in enumerate(senses) if not place or sense.weight == 1]
    return tuple(dict.fromkeys(word for sense in first for word in sense.words))


def _leads_back(back: Sequence[Route], word: str, pos: str, originals: Sequence[str]) -> bool:
    return not set(map(fold, _first_sense(back[:1], word, pos))).isdisjoint(map(fold, originals))
