"""The default choice of predicates and nouns: all sources, back-translation, and the target corpus."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import FIGURATIVE, Argument
from framekit.model.model import Model
from framekit.model.participants import Sketch
from framekit.questionnaire import Item
from framekit.text import fold
from framekit.translation.candidates import Candidate, check_back, gather
from framekit.translation.citation import Citer
from framekit.translation.membership import Membership, coherence
from framekit.translation.routes import DIRECT, Route, either
from framekit.translation.sources.base import NOUN, VERB
from framekit.translation.sources.nouns import NounLexicon
from framekit.translation.types import MISSING, REJECTED, VERIFIED, Choice
from framekit.translation.usage import Usage

#: The confidence from which a predicate is taken into the field.
ACCEPTED = 0.6
_LISTED, _RIVAL = 0.2, 0.4
_SHARED, _VERIFIED = 0.15, 0.3
_MOST_CHECKED = 40
_RUNNERS_UP = 5
#: What is left of the score of a word that is rejected, and of a predicate that is a phrase.
_PENALTY = 0.4
#: A verb that is this like the field's others, beside the likest, neither gains nor loses.
_COHERENT = 0.6


def predicates(
    ahead: Sequence[Route],
    back: Sequence[Route],
    words: Sequence[str],
    pos: str,
    nouns: Sequence[Choice],
    usage: Usage | None,
    citer: Citer,
) -> list[Choice]:
    """Return the field's predicates in the target language, then the runners-up."""
    found: dict[str, dict[str, Candidate]] = defaultdict(dict)
    gathered = {word: gather(ahead, word, pos)[:_MOST_CHECKED] for word in words}
    for word, candidates in gathered.items():
        for candidate in candidates:
            found[fold(candidate.word)][word] = candidate
    direct = [choice.word for choice in nouns if choice.context and choice.context.meaning != FIGURATIVE]
    membership = Membership(usage, direct) if usage else None
    choices = []
    for by_origin in found.values():
        origin, best = max(by_origin.items(), key=lambda item: item[1].score)
        # A word that several of the field's words lead to is likelier to belong to it.
        shared = sum(candidate.kind == DIRECT for candidate in by_origin.values()) > 1
        score = either([*(candidate.score for candidate in by_origin.values()), _SHARED * shared])
        if score < _LISTED:
            continue
        status, reason = check_back(back, best.word, pos, words)
        if status == VERIFIED and len(best.support) == 1 and best.kind == DIRECT:
            score = either([score, _VERIFIED])
        score *= _PENALTY ** ((status == REJECTED) + citer.is_phrase(best.word))
        if membership:
            rivals = [candidate.word for candidate in gathered[origin] if candidate.score >= _RIVAL]
            indirect = all(candidate.kind != DIRECT for candidate in gathered[origin])
            odds, remark = membership.odds(best.word, rivals, verified=status == VERIFIED, indirect=indirect)
            score = _with_odds(score, odds)
            reason += f"; {remark}"
        # A verb that is known only through a third language is still translated by the best of its weak candidates.
        rival = {word: min(best.score, gathered[word][0].score if pos == VERB else 1) for word in by_origin}
        origins = tuple(word for word, candidate in by_origin.items() if candidate.score > 0.6 * rival[word])
        choices.append(Choice(best.word, None, score >= ACCEPTED, score, status, best.sources, (), origins, reason))
    choices = _by_coherence(choices, usage) if usage and pos == VERB else choices
    choices.sort(key=lambda choice: -(choice.confidence or 0))
    # No source word is left without a translation while it has one that nothing speaks against.
    for word in words:
        own = [at for at, choice in enumerate(choices) if word in choice.translates and choice.status != REJECTED]
        listed = {fold(candidate.word) for candidate in gathered[word] if candidate.score >= _LISTED}
        taken = [at for at, choice in enumerate(choices) if choice.use and fold(choice.word) in listed]
        if pos == VERB and taken and not (own and choices[own[0]].use):
            # A verb's first sense is often another field's. A later one that is in this field already is safer.
            choices[taken[0]] = replace(choices[taken[0]], translates=(*choices[taken[0]].translates, word))
        elif own and (choices[own[0]].confidence or 0) >= ACCEPTED / 2:
            choices[own[0]] = replace(choices[own[0]], use=True)
    return sorted(choices, key=lambda choice: not choice.use)


def _with_odds(score: float, odds: float) -> float:
    return score * odds / (score * odds + 1 - score)


def _by_coherence(choices: Sequence[Choice], usage: Usage) -> list[Choice]:
    """Almost anything can be a verb's subject, so its nouns tell little. Its likeness to the other verbs tells more."""
    weighed = []
    for choice, likeness in zip(choices, coherence(choices, usage), strict=True):
        if likeness is not None:
            score = _with_odds(choice.confidence or 0, float(np.clip((likeness / _COHERENT) ** 3, 0.1, 2)))
            reason = f"{choice.reason}; likeness to the field's other verbs {likeness:.0%}"
            choice = replace(choice, use=score >= ACCEPTED, confidence=score, reason=reason)
        weighed.append(choice)
    return weighed


def nouns(
    ahead: Sequence[Route],
    back: Sequence[Route],
    contexts: Sequence[Item],
    field: Sequence[str],
    usage: Usage | None,
) -> list[Choice]:
    """Translate each context's noun, in the sense that suits the field's predicates and the frame's other nouns."""
    options = {noun: _options(ahead, back, noun) for noun in dict.fromkeys(context.noun for context in contexts)}
    frames: dict[str, dict[str, None]] = defaultdict(dict)
    for context in contexts:
        frames[context.frame or context.cluster][context.noun] = None
    taken = _taken(usage, field, contexts[0].arguments[0]) if usage and field and contexts else None

    @cache
    def vectors(noun: str) -> list[NDArray]:
        found = (usage.vector(usage.head(choice.word)) for choice in options[noun][:2] if usage)
        return [vector for vector in found if vector is not None]

    choices = []
    for context in contexts:
        own = options[context.noun]
        if not own:
            choices.append(Choice("", context, status=MISSING))
            continue
        scores = np.array([choice.confidence for choice in own])
        if usage and own[1:]:
            others = [vectors(noun) for noun in frames[context.frame or context.cluster] if noun != context.noun]
            scores *= np.array([_suitability(usage, choice.word, others, taken) for choice in own])
        order = np.argsort(-scores, kind="stable")
        best = own[order[0]]
        # A close rival halves the confidence.
        confidence = (best.confidence or 0) * scores[order[0]] ** 2 / float(np.sum(scores[order[:2]] ** 2))
        runners_up = tuple(own[at].word for at in order[1 : 1 + _RUNNERS_UP])
        choices.append(replace(best, context=context, confidence=float(confidence), alternatives=runners_up))
    return choices


def _taken(usage: Usage, field: Sequence[str], like: Argument) -> NDArray | None:
    """Return how many of the field's words have each noun, as an oblique if ``like`` is one."""
    if not (like.marker or like.role == "oblique"):
        return np.sum(usage.seen(field) > 0, axis=0)
    if not (isinstance(model := usage.corpus, Model) and model.has_participants):
        return None
    verbs = (Sketch(model, predicate) for predicate in field)
    taken = [np.unique(verb.rows.noun[verb.being(Argument("", "oblique"))]) for verb in verbs]
    return np.bincount(np.concatenate(taken), minlength=len(model.frequency))


def _options(ahead: Sequence[Route], back: Sequence[Route], noun: str) -> list[Choice]:
    options = []
    for candidate in gather(ahead, noun, NOUN, order=0.85)[: 2 * _RUNNERS_UP]:
        status, reason = check_back(back, candidate.word, NOUN, [noun])
        score = candidate.score * (1 if status == VERIFIED else 0.85) * (0.7 if " " in candidate.word else 1)
        sources = tuple(name for name in candidate.sources if name != NounLexicon.name) or candidate.sources
        reason += f"; {NounLexicon.name} agree" * (sources != candidate.sources)
        options.append(Choice(candidate.word, None, True, score, status, sources, reason=reason))
    return [option for option in options if option.confidence]


def _suitability(usage: Usage, word: str, others: Sequence[Sequence[NDArray]], taken: NDArray | None) -> float:
    """Return the factor by which the corpus favours one translation of a noun, beside the vectors of the others'."""
    noun = usage.head(word)
    if noun is None:
        return 0.6
    factor = 1.0 if taken is None else 1 + 0.3 * min(int(taken[noun]), 2)
    if (vector := usage.vector(noun)) is not None:
        cosines = [max((float(vector @ other) for other in own), default=0) for own in others]
        factor *= np.exp(3 * np.mean(sorted(cosines)[-3:])) if cosines else 1
    return float(factor)
