"""Drafting a questionnaire: collect phrases, cluster them, and ask about the core of each cluster."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from framekit.errors import FramekitError, check_choice, did_you_mean
from framekit.model.model import Model
from framekit.model.participles import as_participle
from framekit.model.phrase_names import Pair, label, parse_phrase
from framekit.model.phrases import DEFAULT_COMPOSITION, phrase_vectors
from framekit.model.quoting import illustrate
from framekit.progress import log
from framekit.questionnaire import selection
from framekit.questionnaire.clustering import thesis_clusters
from framekit.questionnaire.collect import Candidate, collect, listed
from framekit.questionnaire.frames import find_frames
from framekit.questionnaire.steering import Links, Steering
from framekit.questionnaire.types import Clustering, Item, Questionnaire
from framekit.space.space import Space, Vectors
from framekit.text import fold

PRESETS = ("default", "thesis")
#: Clustering needs memory and time for every pair of phrases.
MAX_PHRASES = {"default": 3000, "thesis": 10_000}


def draft_questionnaire(
    source: Model | Space,
    words: str | Sequence[str] = (),
    *,
    preset: str = "default",
    only: Collection[str] | None = None,
    min_count: int | None = None,
    predicative: bool = False,
    objects: bool = False,
    compose: str | None = None,
    observed: Space | None = None,
    hold_out: bool = False,
    items: int = 3,
    min_size: int | None = None,
    must_link: Links = (),
    cannot_link: Links = (),
    length: int | None = None,
    seed: int = 0,
) -> Questionnaire:
    """Group the contexts of a field's ``words`` into candidate frames (Ryzhova 2018, chapter 3).

    ``source`` is a model, or vectors of phrases labelled ``predicate_noun``. ``only`` keeps the listed phrases; with
    no ``words``, it takes them all, attested or not. ``predicative`` adds uses such as *the knife is sharp*, and
    ``objects`` takes a verb's objects in place of its subjects. Each cluster of at least ``min_size`` nouns (by default
    three, or two that are well attested) gives ``items`` contexts to ask about.

    The phrases of each set in ``must_link`` share a cluster, and no two of a set in ``cannot_link`` do. ``length`` is
    the wanted number of contexts.
    """
    check_choice("preset", preset, PRESETS)
    if min(number for number in (items, min_size, min_count, length) if number is not None) < 1:
        raise FramekitError("items, min_size, min_count and length must be at least 1.")
    thesis, words = preset == "thesis", [words] if isinstance(words, str) else words
    if thesis and (must_link or cannot_link or length):
        raise FramekitError("The thesis's recipe takes no links and no length. Use the default preset.")
    if any(isinstance(link, str) or len(link) < 2 for link in (*must_link, *cannot_link)):
        raise FramekitError("A link needs at least two phrases, as in sharp_knife,sharp_needle.")

    if isinstance(source, Model):
        wished = [name for link in (*must_link, *cannot_link) for name in link]
        choices = {"thesis": thesis, "predicative": predicative, "objects": objects}
        candidates, notes = collect(source, words, only=only, wished=wished, min_count=min_count, **choices)
    else:
        candidates, notes = listed(source, words, only=only), []
        if min_count or predicative or objects:
            notes.append("Vectors come with no counts, so --min-count, --predicative and --objects have no effect.")
    if len(candidates) > MAX_PHRASES[preset]:
        raise FramekitError(
            f"{len(candidates):,} phrases are over the limit of {MAX_PHRASES[preset]:,}. "
            "Raise --min-count, or list fewer with --only."
        )

    pairs: list[Pair] = [(candidate.predicate, candidate.noun) for candidate in candidates]
    # Unless a composition is asked for, the default describes a model's nouns itself.
    by_nouns = isinstance(source, Model) and not (thesis or compose or observed)
    if isinstance(source, Space) and any(label(pair) in source for pair in pairs):
        phrases = source
        if compose not in (None, "observed"):
            notes.append(f"The vectors are phrases' own, so they are clustered as they stand, without {compose}.")
    else:
        phrases = phrase_vectors(
            source,
            pairs,
            compose=compose or ("additive" if thesis or by_nouns else DEFAULT_COMPOSITION),
            relation="object" if objects else None,
            power=1 if thesis else None,
            observed=observed,
            hold_out=hold_out,
        )
    candidates, vectors = _with_vectors(candidates, phrases, notes)
    if len(candidates) < max(3, min_size or 0):
        found = ", ".join(label(candidate[:2]) for candidate in candidates) or "none"
        advice = "Add words of the field, lower --min-count, or use a larger corpus."
        raise FramekitError(" ".join([f"Too few contexts to group: {found}.", *notes, advice]))

    names = [label(candidate[:2]) for candidate in candidates]
    if thesis:
        labels, tree = thesis_clusters(vectors)
        clusters = selection.thesis_selection(vectors, labels, items=items, min_size=min_size)
        members = selection.as_contexts(selection.ranked(clusters, candidates), candidates)
    else:
        members, labels, tree = find_frames(
            source,
            candidates,
            None if by_nouns else vectors,
            Steering.of(_rows(source, must_link, names), _rows(source, cannot_link, names), names),
            items=items,
            min_size=min_size,
            length=length,
            seed=seed,
        )

    asked = sum(context.central for context in members)
    if not asked:
        raise FramekitError("No cluster has enough nouns. Lower --min-size, or use a larger corpus.")
    if length and asked < length:
        notes.append(f"The clusters give only {asked} contexts. For more, raise --items or lower --min-count.")
    if isinstance(source, Model):
        members = _illustrated(source, members)
    for note in notes:
        log.warning(note)
    return Questionnaire(tuple(members), tuple(notes), Clustering(names, labels, tree))


def _with_vectors(candidates: list[Candidate], phrases: Space, notes: list[str]) -> tuple[list[Candidate], Vectors]:
    rows = [phrases.words.find(label(candidate[:2])) for candidate in candidates]
    found = {candidate: row for candidate, row in zip(candidates, rows, strict=True) if row is not None}
    vectors = phrases.take(list(found.values())).astype(np.float64)
    usable = np.count_nonzero(vectors, axis=1) > 0
    kept = dict.fromkeys(candidate for candidate, has in zip(found, usable, strict=True) if has)
    if missing := [label(candidate[:2]) for candidate in candidates if candidate not in kept]:
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        notes.append(f"Left out for want of a vector: {', '.join(missing[:8])}{more}.")
    return list(kept), vectors[usable]


def _rows(source: Model | Space, links: Links, names: Sequence[str]) -> list[list[int]]:
    def key(name: str) -> tuple[object, ...]:
        if isinstance(source, Model):
            return tuple(map(source.find, parse_phrase(name, source.language) or ()))
        return tuple(map(fold, parse_phrase(name) or ()))

    rows = {key(name): row for row, name in enumerate(names)} if links else {}
    if lost := next((name for link in links for name in link if key(name) not in rows), None):
        raise FramekitError(f"The linked phrase {lost!r} has no vector.{did_you_mean(lost, names)}")
    return [[rows[key(name)] for name in link] for link in links]


def _illustrated(model: Model, members: list[Item]) -> list[Item]:
    done: dict[Item, Item] = {}
    groups = defaultdict(list)
    for context in members:
        participle = as_participle(model, context.predicate) if context.relation == "modifier" else None
        groups[context.relation, participle].append(context)
    for (relation, participle), group in groups.items():
        phrases = [(model.index(context.predicate), model.index(context.noun)) for context in group]
        shown = illustrate(model, phrases, relation, participle=participle)
        for context, (phrase, example) in zip(group, shown, strict=True):
            done[context] = replace(context, text=phrase, example=example, language=model.language.code or "")
    return [done[context] for context in members]
