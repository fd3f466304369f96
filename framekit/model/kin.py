"""A verb's close kin in a model: its aspect partner, and its compounds with a particle or a reflexive."""

import numpy as np

from framekit.core.lexeme import lemmas_of
from framekit.corpus.languages.aspect import PREFIXES, aspect, skeleton, suppletive_partner
from framekit.corpus.tags import Tag
from framekit.model.model import Model
from framekit.space.space import unit

# What a change of suffix alone, with no new prefix, adds to the cosine; and what each tenfold gap in frequency costs.
_SAME_PREFIX, _GAP = 0.25, 0.12
_LEAST_SCORE = 0.3
# Partners may differ by this much in their share of objects at no cost: рушить is no partner of рухнуть.
_SAME_VALENCY = 0.3


def aspect_partner(model: Model, lexeme: str) -> str | None:
    """Return the verb of the other aspect that a Russian lexeme lacks: *упасть* for *падать*.

    Candidates have the same root, and at most one more prefix. The nearest in the model's vectors wins.
    """
    words = [word for word in map(model.find, lemmas_of(lexeme)) if word is not None]
    aspects = {aspect(model.vocabulary[word]) for word in words} if model.language.code == "ru" else set()
    if len(aspects) != 1 or "" in aspects or words[0] >= len(model.space.words):
        return None
    verb, perfective = model.vocabulary[words[0]], aspects == {"perf"}
    if partner := suppletive_partner(verb):
        return partner
    root = skeleton(verb)
    others = [root.removeprefix(prefix) if perfective else skeleton(prefix + verb) for prefix in PREFIXES]
    verbs = np.flatnonzero(model.tags[: len(model.space.words)] == Tag.VERB)
    cosines = model.space.cosines(unit(model.space.take(words[:1])), verbs)[0]
    near, scores = cosines + _SAME_PREFIX >= _LEAST_SCORE, {}
    for word, cosine in zip(verbs[near].tolist(), cosines[near].tolist(), strict=True):
        lemma = model.vocabulary[word]
        if lemma.endswith(("ся", "сь")) != verb.endswith(("ся", "сь")):
            continue
        if (own := skeleton(lemma)) in (root, *others) and aspect(lemma) not in (*aspects, ""):
            gap = abs(np.log10(model.frequency[word] / model.frequency[words[0]]))
            scores[lemma] = cosine + _SAME_PREFIX * (own == root) - _GAP * gap
            scores[lemma] -= max(0, abs(_transitivity(model, word) - _transitivity(model, words[0])) - _SAME_VALENCY)
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _LEAST_SCORE else None


def _transitivity(model: Model, verb: int) -> float:
    objects, subjects = (int(model.pairs_of(verb, role).sum()) for role in ("object", "subject"))
    return objects / (objects + subjects + 1)


def compounds(model: Model, lexeme: str) -> dict[str, int]:
    """Return the verbs made of a lexeme with a particle or a reflexive, with their frequencies, the commonest first."""
    language, own = model.language, model.indices(lexeme)
    made = (
        language.compound(model.vocabulary[word], particle, reflexive)
        for word in own
        for particle in ("", *language.syntax.particles.split())
        for reflexive in ("", *language.syntax.reflexives.split()[:1])
    )
    found = {word for word in map(model.vocabulary.find, made) if word is not None and model.tags[word] == Tag.VERB}
    return {model.vocabulary[word]: int(model.frequency[word]) for word in sorted(found - set(own))}
