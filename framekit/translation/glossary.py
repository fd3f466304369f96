"""Dictionaries as a plain function from a noun to its translations, for the steps that come before translation."""

from collections.abc import Sequence
from functools import cache

from framekit.model.noun_labels import Glossary
from framekit.translation.routes import PIVOT, Route, find_legs, find_routes, weights
from framekit.translation.sources.base import NOUN, Source


def glossary(dictionaries: Sequence[Source]) -> Glossary:
    """Return a function of a noun, its language and another language, which gives its translations, the best first."""
    named = [leg for leg in find_legs(dictionaries, ("", ""), ()) if all(leg.languages)]

    @cache
    def routes(start: str, end: str) -> list[Route]:
        return [route for route in find_routes(named, (start, end)) if route.kind != PIVOT]

    def translations(noun: str, start: str, end: str) -> list[str]:
        found = weights(sense for route in routes(start, end) for sense in route.senses(noun, NOUN))
        return sorted(found, key=found.__getitem__, reverse=True)

    return translations
