"""A concept list drawn from a parallel corpus by word alignment."""

from collections.abc import Iterable, Mapping

import numpy as np

from framekit.affinity.wordlists import Concept, WordList
from framekit.core.language import language_code
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import track
from framekit.translation.sources.alignment import align
from framekit.translation.sources.bitext import Side
from framekit.translation.sources.parallel import ParallelCorpus

_POS: dict[int, str] = {Tag.NOUN: "N", Tag.ADJ: "A", Tag.VERB: "V", Tag.WORD: ""}
#: A translation must account for this share of the word's uses.
MIN_SHARE = 0.25


def parallel_wordlist(
    texts: Mapping[str, StrPath] | Iterable[ParallelCorpus],
    *,
    pivot: str | None = None,
    size: int = 1000,
    min_count: int = 5,
) -> WordList:
    """Take the pivot's ``size`` commonest translatable words as concepts, and as forms their mutual best links.

    ``texts`` are line-aligned files by language, or open corpora. A link must be seen ``min_count`` times.
    """
    if size < 1 or min_count < 1:
        raise FramekitError("The size and the least count must be 1 or more.")
    paths = {language_code(code): path for code, path in texts.items()} if isinstance(texts, Mapping) else {}
    corpora = [] if isinstance(texts, Mapping) else list(texts)
    codes = list(paths) or list(dict.fromkeys(code for corpus in corpora for code, _ in corpus.directions()))
    if len(codes) < 2:
        raise FramekitError("Give the text in two languages or more.")
    pivot = language_code(pivot or ("en" if "en" in codes else codes[0]))
    if pivot not in codes:
        raise FramekitError(f"The pivot {pivot} has no text. Choose from: {', '.join(codes)}.")
    corpora += [ParallelCorpus(paths[pivot], paths[code], languages=(pivot, code)) for code in paths if code != pivot]
    found: dict[Concept, dict[str, str]] = {}
    counts: dict[Concept, int] = {}
    for corpus, direction in track(
        [(c, d) for c in corpora for d in c.directions() if d[0] == pivot], "Word alignment"
    ):
        source, target = corpus.sides(direction)
        frequency = np.bincount(source.word, minlength=len(source.words))
        for row, column in _best_links(source, target, frequency, min_count):
            if (pos := _POS.get(int(source.tags[row]))) is not None:
                concept = Concept(source.words[row], source.words[row], pos)
                found.setdefault(concept, {pivot: concept.id})[direction[1]] = target.words[column]
                counts[concept] = int(frequency[row])
    kept = sorted((c for c in found if 2 * len(found[c]) > len(codes)), key=lambda c: (-counts[c], c.id))[:size]
    if not kept:
        raise FramekitError(
            f"No word is linked {min_count} times to a translation. Give more text, or lower --min-count."
        )
    return WordList.from_forms(((code, c.id, form) for c in kept for code, form in found[c].items()), kept)


def _best_links(source: Side, target: Side, frequency: np.ndarray, min_count: int) -> list[tuple[int, int]]:
    links = align(source, target)
    if not links.nnz:
        return []
    ahead, back, best = links.argmax(axis=1), links.argmax(axis=0), links.max(axis=1).toarray()
    sure = (back[ahead] == np.arange(len(ahead))) & (best >= np.maximum(min_count, MIN_SHARE * frequency))
    return [(row, int(ahead[row])) for row in np.flatnonzero(sure).tolist()]
