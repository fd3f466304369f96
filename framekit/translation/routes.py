"""The ways from one language to another: straight through a source, backwards through one, or by a third language."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import prod
from typing import NamedTuple

from framekit.catalogues.languages import is_named
from framekit.core.lexeme import lemmas_of
from framekit.corpus.languages import Grammar
from framekit.text import fold
from framekit.translation.sources.base import ADJECTIVE, UNNAMED, VERB, Direction, Sense, Source

DIRECT, INVERTED, PIVOT = "direct", "inverted", "pivot"


class Route(NamedTuple):
    name: str
    kind: str
    #: Whether a lexicographer ordered its senses.
    edited: bool
    #: Takes a word and its part of speech.
    senses: Callable[[str, str], list[Sense]]
    #: False if it is the user's own list, or a source that has not said.
    general: bool = False


class Leg(NamedTuple):
    """A source's direction: the languages that it has, and what the source calls them."""

    source: Source
    languages: Direction
    own: Direction


def find_legs(sources: Sequence[Source], direction: Direction, words: Sequence[str]) -> list[Leg]:
    """Return every direction of every source. One that names no languages goes the way in which it knows ``words``.

    A field linguist's lexicon gives its language a code, and is asked for by the language's name.
    """
    legs, named = [], {code for source in sources if source.edited for own in source.directions() for code in own}
    several = len({source.vernacular for source in sources} - {""}) > 1
    for source in sources:
        for own in source.directions():
            languages = own
            if own == UNNAMED:
                ahead = sum(bool(source.senses(word, "", own)) for word in words)
                behind = sum(bool(source.headwords(word, own)) for word in words)
                languages = direction if ahead >= behind else (direction[1], direction[0])
            elif source.vernacular == own[0] and own[0] not in direction:
                surely = several or source.shared
                fitting = (code for code in direction if code not in named and is_named(own[0], code, surely=surely))
                languages = next(fitting, own[0]), own[1]
            legs.append(Leg(source, languages, own))
    return legs


def find_routes(legs: Sequence[Leg], direction: Direction) -> list[Route]:
    """Return the direct routes in the order of their sources, then the inverted ones, then those with a pivot."""
    start, end = direction
    routes = _one_step(legs, direction)
    # Wiktionary has thousands of languages, so the legs are sorted by the language at their far end once.
    near: dict[tuple[str, str], list[Leg]] = defaultdict(list)
    for leg in legs:
        for pair in (leg.languages, (leg.languages[1], leg.languages[0])) if leg.source.edited else ():
            near[pair].append(leg)
    for third in sorted({far for own, far in near if own == start} - {start, end}):
        first, second = (_one_step(near[pair], pair) for pair in ((start, third), (third, end)))
        if first and second:
            name = f"{first[0].name} then {second[0].name}"
            routes.append(Route(name, PIVOT, False, cache(partial(_through, first, second)), True))
    return routes


def by_lemmas(routes: Sequence[Route], grammar: Grammar, *, loosely: bool) -> list[Route]:
    """Return routes that look up all of a lexeme's lemmas.

    ``loosely``, a lemma that no route knows is tried in other ways: a plural that was typed as its singular, and a
    reflexive verb without its pronoun, under which many dictionaries list it.
    """

    def is_known(word: str) -> bool:
        return any(route.senses(word, "") for route in routes)

    @cache
    def spelling(lemma: str, pos: str) -> str:
        if not (loosely and grammar.has_tagger) or is_known(lemma):
            return lemma
        verb, particle, reflexive = grammar.split_compound(fold(lemma))
        if pos != VERB or not verb or not (particle or reflexive):
            return grammar.analyse(lemma.lower())[0][0]
        forms = grammar.compound(verb, particle, reflexive), grammar.compound(verb, particle)
        return next(filter(is_known, forms), lemma)

    def senses(route: Route, lexeme: str, pos: str) -> list[Sense]:
        if not lemmas_of(lexeme)[1:]:
            return route.senses(spelling(lexeme, pos), pos)
        found = (sense for lemma in lemmas_of(lexeme) for sense in route.senses(spelling(lemma, pos), pos))
        return route.senses(lexeme, pos) or sorted(dict.fromkeys(found), key=lambda sense: -sense.weight)

    return [route._replace(senses=partial(senses, route)) for route in routes]


def seconding(route: Route, others: Sequence[Route]) -> Route:
    """Return a route that adds no word where one of the ``others`` is the user's own, and is sure of some."""

    def senses(word: str, pos: str) -> list[Sense]:
        found = ((other, sense) for other in others if not other.general for sense in other.senses(word, pos))
        sure = (sense for other, sense in found if other.edited or other.kind == INVERTED or sense.weight == 1)
        given = {fold(own) for sense in sure for own in sense.words}
        return [sense for sense in route.senses(word, pos) if not given or given.issuperset(map(fold, sense.words))]

    return route._replace(senses=senses)


def either(weights: Iterable[float]) -> float:
    """Combine independent pieces of support: the chance that at least one holds."""
    return 1 - prod(1 - weight for weight in weights)


def weights(senses: Iterable[Sense]) -> dict[str, float]:
    """Return the support that a word's senses give to each translation."""
    found: dict[str, float] = {}
    for sense in senses:
        for word in sense.words:
            found[word] = either([found.get(word, 0), sense.weight])
    return found


def _one_step(legs: Sequence[Leg], direction: Direction) -> list[Route]:
    direct = [
        Route(leg.source.name, DIRECT, leg.source.edited, cache(partial(_ahead, leg)), leg.source.general)
        for leg in legs
        if leg.languages == direction
    ]
    return direct + [
        Route(f"{leg.source.name} inverted", INVERTED, False, cache(partial(_behind, leg)), leg.source.general)
        for leg in legs
        if leg.languages == direction[::-1] and leg.source.edited
    ]


def _ahead(leg: Leg, word: str, pos: str) -> list[Sense]:
    return leg.source.senses(word, pos, leg.own)


def _behind(leg: Leg, word: str, pos: str) -> list[Sense]:
    entries = {headword: _ahead(leg, headword, pos) for headword in leg.source.headwords(word, leg.own)}
    having = {head: [s for s in senses if fold(word) in map(fold, s.words)] for head, senses in entries.items()}
    if pos in (ADJECTIVE, VERB):
        # A field is made of common words, and a common word has more senses.
        support = {head: either(_share(s, fold(s.words[0]) == fold(word)) for s in own) for head, own in having.items()}
        most = max((len(entries[head]) for head in support if support[head] > 0.5), default=1)
        support = {head: weight * min(len(entries[head]) / most, 1) ** 0.5 for head, weight in support.items()}
    else:
        support = {head: max(map(_share, own), default=0) for head, own in having.items()}
    return sorted((Sense((head,), weight) for head, weight in support.items() if weight), key=lambda s: -s.weight)


def _share(sense: Sense, leading: bool = False) -> float:
    """A word counts less where it shares a sense with others, unless it leads them as the usual translation."""
    return sense.weight / len(sense.words) ** (0.25 if leading else 0.75)


def _through(first: Sequence[Route], second: Sequence[Route], word: str, pos: str) -> list[Sense]:
    found: dict[str, float] = {}
    for middle, weight in _best(first, word, pos).items():
        for end, further in _best(second, middle, pos).items():
            found[end] = max(found.get(end, 0), weight * further)
    return [Sense((end,), weight) for end, weight in sorted(found.items(), key=lambda item: -item[1])]


def _best(routes: Sequence[Route], word: str, pos: str) -> dict[str, float]:
    """Return one step of a pivot. Errors multiply along the way, so later words of a sense count for less."""
    found: dict[str, float] = {}
    for route in routes:
        for sense in route.senses(word, pos):
            for place, end in enumerate(sense.words):
                weight = sense.weight * 0.8**place * (1 if route.kind == DIRECT else 0.8)
                found[end] = max(found.get(end, 0), weight)
    return found
