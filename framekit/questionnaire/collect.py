"""Choosing the phrases that a questionnaire is drawn from."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from framekit.errors import FramekitError, did_you_mean
from framekit.model.model import UNTAGGED, Model
from framekit.model.phrases import Pair, label, parse_phrase
from framekit.progress import log
from framekit.space.space import Space
from framekit.text import fold

#: The thesis asks for 10 occurrences in its 220 million words.
_THESIS_RATE = 10 / 220_000_000
#: The threshold is lowered until it leaves this many contexts.
_ENOUGH_CONTEXTS = 30


class Candidate(NamedTuple):
    predicate: str
    noun: str
    occurrences: int | None = None
    relation: str = ""


def collect(
    model: Model,
    words: Sequence[str],
    *,
    only: Collection[str] | None,
    min_count: int | None,
    adjacent: bool,
    predicative: bool,
    objects: bool,
) -> tuple[list[Candidate], list[str]]:
    """Return the phrases of ``words`` that are frequent enough, or with no words those in ``only``; and notes."""
    if not words and not only:
        raise FramekitError("Name the words of the field, or list its phrases with --only.")
    if (predicative or objects) and not model.has_tags:
        raise FramekitError("Objects and predicative uses cannot be found in a model without parts of speech.")
    notes = [] if model.has_tags else [UNTAGGED]
    wanted = {pair: (model.find(pair[0]), model.find(pair[1])) for pair in _pairs(only or ())}
    predicates = [model.index(word) for word in words] or [ids[0] for ids in wanted.values() if ids[0] is not None]
    relations = {p: _relations(model, p, adjacent, predicative, objects) for p in dict.fromkeys(predicates)}
    found: dict[tuple[int | None, int | None], Candidate] = {
        (predicate, noun): candidate
        for predicate in relations
        for noun, candidate in _nouns(model, predicate, relations[predicate])
    }
    if not words:
        unseen = (
            Candidate(*pair, 0, relations[ids[0]][0] if ids[0] is not None else "") for pair, ids in wanted.items()
        )
        return list(dict.fromkeys(map(found.get, wanted.values(), unseen))), notes
    candidates = [candidate for ids, candidate in found.items() if only is None or ids in wanted.values()]
    least = min_count or _scaled_threshold(model, candidates)
    candidates = [candidate for candidate in candidates if (candidate.occurrences or 0) >= least]
    log.info("%d contexts were seen at least %s", len(candidates), "once" if least == 1 else f"{least} times")
    if idle := [model.words[p] for p in predicates if all(c.predicate != model.words[p] for c in candidates)]:
        notes.append(f"No noun was seen often enough with: {', '.join(idle)}.")
    return candidates, notes


def listed(space: Space, words: Sequence[str], *, only: Collection[str] | None) -> list[Candidate]:
    """Return the phrases in ``only``, or else those that label a file of vectors, for the predicates ``words``."""
    own = [pair for name in space.words if "_" in name and (pair := parse_phrase(name))]
    if not own and not only:
        raise FramekitError(
            "These vectors are not labelled predicate_noun. For words' vectors, give phrases with --only."
        )
    # The vectors' own order is kept, so that ties break alike however the list is sorted.
    pairs = sorted(_pairs(only), key=lambda pair: space.words.find(label(pair)) or 0) if only else own
    predicates = {fold(predicate) for predicate, _ in pairs}
    for word in words:
        if fold(word) not in predicates:
            raise FramekitError(f"No phrase has the predicate {word!r}.{did_you_mean(word, sorted(predicates))}")
    kept = set(map(fold, words)) or predicates
    return list({fold(label(pair)): Candidate(*pair) for pair in pairs if fold(pair[0]) in kept}.values())


def _pairs(names: Collection[str]) -> list[Pair]:
    pairs = []
    for name in names:
        if (pair := parse_phrase(name)) is None:
            raise FramekitError(f"{name!r} is not a phrase of the form predicate_noun.")
        pairs.append(pair)
    return pairs


def _relations(model: Model, predicate: int, adjacent: bool, predicative: bool, objects: bool) -> list[str]:
    """Return the relations in which a word's nouns are sought, the main one first."""
    usual = model.usual_relation(predicate)
    if objects and model.pairs("object")[[predicate]].sum() > model.pairs("modifier")[[predicate]].sum():
        return ["object"]
    main = "adjacent" if adjacent and model.has_corpus else usual
    return [main, "predicative"] if usual == "modifier" and predicative else [main]


def _nouns(model: Model, predicate: int, relations: Sequence[str]) -> list[tuple[int, Candidate]]:
    """Return a word's nouns, the most frequent first, each under the first relation in which it was seen."""
    nouns: dict[int, Candidate] = {}
    for relation in relations:
        row = model.pairs_of(predicate, relation)
        for noun, count in zip(row.indices.tolist(), row.data.tolist(), strict=True):
            seen = nouns.get(noun, Candidate(model.words[predicate], model.words[noun], 0, relation))
            nouns[noun] = seen._replace(occurrences=seen.occurrences + count)
    return sorted(nouns.items(), key=lambda item: (-(item[1].occurrences or 0), item[0]))


def _scaled_threshold(model: Model, candidates: Sequence[Candidate]) -> int:
    """Return the thesis's threshold scaled to the corpus, but at least 2, unless that leaves too few contexts."""
    counts = sorted((candidate.occurrences or 0 for candidate in candidates), reverse=True)
    leaves_enough = counts[_ENOUGH_CONTEXTS - 1] if len(counts) >= _ENOUGH_CONTEXTS else 1
    return min(max(2, round(model.tokens * _THESIS_RATE)), leaves_enough)
