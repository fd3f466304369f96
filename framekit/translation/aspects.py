"""Russian verbs of both aspects, joined into one lexeme."""

import re
from collections.abc import Sequence
from functools import cache

from framekit.corpus.languages.aspect import PREFIXES, aspect, skeleton, suppletive_partner
from framekit.model.kin import aspect_partner
from framekit.model.model import Model
from framekit.translation.routes import Route
from framekit.translation.sources.base import VERB, Sense

_IMPERFECTIVE = re.compile("(.{3,}?)(?:[ыи]ва|[ая])ть(ся|)")
_PERFECTIVE = re.compile("(.{2,}?)(?:ну|[иеас])ть(ся|)")


def joining_aspects(routes: Sequence[Route], words: Sequence[str], model: Model | None) -> list[Route]:
    """Return routes that give *падать/упасть* for either verb, where both are among the translations of ``words``."""
    senses = [sense for route in routes for word in words for sense in route.senses(word, VERB)]
    joined = _pairs(sorted(senses, key=lambda sense: -sense.weight), model)

    def renamed(sense: Sense) -> Sense:
        return sense._replace(words=tuple(dict.fromkeys(joined.get(word, word) for word in sense.words)))

    def joining(route: Route) -> Route:
        return route._replace(senses=cache(lambda word, pos: list(map(renamed, route.senses(word, pos)))))

    return list(map(joining, routes))


def _pairs(senses: Sequence[Sense], model: Model | None) -> dict[str, str]:
    words = list(dict.fromkeys(word for sense in senses for word in sense.words))
    joined = {lemma: word for word in words if "/" in word for lemma in word.split("/")}
    aspects = {word: aspect(word) for word in words if word.isalpha()}
    imperfective, perfective = ([word for word in aspects if aspects[word] == own] for own in ("impf", "perf"))

    def prefixed(one: str, other: str) -> bool:
        # A prefix may change the meaning too, so the corpus or a shared sense has to vouch for the pair.
        if other.removesuffix(one) not in PREFIXES:
            return False
        if model and model.find(one) is not None:
            return aspect_partner(model, one) == other
        return any(one in sense.words and other in sense.words for sense in senses)

    for are_partners in (lambda one, other: suppletive_partner(one) == other, _same_stem, _cut_stem, prefixed):
        for one in imperfective:
            for other in perfective:
                if one not in joined and other not in joined and are_partners(one, other):
                    joined[one] = joined[other] = f"{one}/{other}"
    return joined


def _same_stem(imperfective: str, perfective: str) -> bool:
    is_regular = skeleton(imperfective) == skeleton(perfective) and imperfective[:2] == perfective[:2]
    return is_regular or _cut_stem(imperfective, perfective, lost="")


def _cut_stem(imperfective: str, perfective: str, lost: str = "бдкпт") -> bool:
    """The perfective may lose its stem's last consonant: кидать, кинуть; оседать, осесть."""
    one, other = _IMPERFECTIVE.fullmatch(imperfective), _PERFECTIVE.fullmatch(perfective)
    return bool(one and other and (one[1].rstrip(lost), one[2]) == other.groups())
