"""The verbs of a field as they were typed: what the model has of them, and what else it could offer."""

from collections.abc import Sequence

from framekit.core.lexeme import lemmas_of
from framekit.corpus.tags import Tag
from framekit.errors import did_you_mean
from framekit.model.kin import aspect_partner, compounds
from framekit.model.model import Model
from framekit.model.participles import as_participle
from framekit.questionnaire.types import Item
from framekit.questionnaire.verbs.clauses import Field

#: Compounds are offered if they were seen so often, and so many of them at most.
_OFFERED_FROM, _MOST_OFFERED = 10, 8


def are_verbs(model: Model, words: Sequence[str]) -> bool:
    """Whether some of the words are verbs in the model, and none is an adjective or a participle."""
    if not model.has_tags:
        return False
    lemmas = [lemma for word in words for lemma in lemmas_of(word)]
    ids = [use.word for lemma in lemmas for use in model.uses(lemma)]
    # English "slice" and "dry" have one id each, whatever their part of speech.
    verbal = [
        model.tags[word] == Tag.VERB or _seen(model, word, "subject", "object") > _seen(model, word, "modifier")
        for word in ids
    ]
    return (
        any(verbal)
        and all(is_verb or model.tags[word] != Tag.ADJ for word, is_verb in zip(ids, verbal, strict=True))
        and not any(as_participle(model, lemma) for lemma in lemmas if model.find(lemma) is not None)
    )


def _seen(model: Model, word: int, *relations: str) -> int:
    return sum(int(model.pairs_of(word, relation).sum()) for relation in relations)


def resolved(model: Model, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the lexemes in their dictionary forms, and notes on those that the model lacks or could add to."""
    verbs, notes = [], []
    for word in words:
        lemmas = [_lemma(model, lemma) for lemma in lemmas_of(word)]
        notes += [_absent(model, lemma) for lemma in lemmas if not model.uses(lemma)]
        if any(map(model.uses, lemmas)):
            verbs.append("/".join(dict.fromkeys(lemmas)))
    verbs = list(dict.fromkeys(verbs))
    # A lemma that is given both alone and in a pair would be counted twice.
    verbs = [one for one in verbs if not any(set(lemmas_of(one)) < set(lemmas_of(other)) for other in verbs)]
    return verbs, notes + _offers(model, verbs)


def _lemma(model: Model, typed: str) -> str:
    return typed if (word := model.find(typed)) is None else model.words[word]


def _absent(model: Model, lemma: str) -> str:
    return f"No context has {lemma!r}, as the model lacks the word.{did_you_mean(lemma, model.words)}"


def _offers(model: Model, verbs: Sequence[str]) -> list[str]:
    typed = {lemma for verb in verbs for lemma in lemmas_of(verb)}
    pairs = {
        frozenset((verb, partner)): f"{verb}/{partner}"
        for verb in verbs
        if "/" not in verb and (partner := aspect_partner(model, verb))
    }
    notes = [f"To count both aspects of a verb as one word, type: {' '.join(pairs.values())}."] if pairs else []
    made = {
        word: times
        for verb in verbs
        if model.find(lemmas_of(verb)[0]) is not None
        for word, times in compounds(model, verb).items()
        if word not in typed and times >= _OFFERED_FROM
    }
    if best := sorted(made, key=lambda word: -made[word])[:_MOST_OFFERED]:
        listed = ", ".join(f"{word} ({made[word]})" for word in best)
        notes.append(f"With a particle or a reflexive a verb is another word. Add those of the field: {listed}.")
    return notes


def idle(field: Field, contexts: Sequence[Item], min_count: int | None, length: int | None) -> list[str]:
    """Say why each verb that has no context has none."""
    reason = "the model has no noun that it alone can be asked about with"
    if length and len(contexts) >= length < len(field.sketches):
        reason = f"a length of {length} leaves no room"
    elif min_count and min_count > 1:
        reason = f"it has no situation of its own that was seen {min_count} times"
    elif field.objects:
        reason = "the model has no object of it"
    asked = {one.predicate for one in contexts}
    seen = {verb: sketch.frequency for verb, sketch in field.sketches.items() if verb not in asked}
    return [f"No context has {verb!r} ({times} in the corpus): {reason}." for verb, times in seen.items()]
