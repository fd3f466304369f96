"""The shards' participants gathered into one table, verb by verb, with what is needed to word them."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from framekit.corpus import tags
from framekit.corpus.cues import CASE_NAMES
from framekit.corpus.languages.tabled import PLURAL as PLURAL_CELLS
from framekit.corpus.languages.tabled import SINGULAR as SINGULAR_CELLS
from framekit.corpus.masks import only
from framekit.corpus.participants import BARE, GENDER_SHIFT, PLURAL, ROLES
from framekit.corpus.spelling import lowered
from framekit.model import store
from framekit.model.corpus import Corpus
from framekit.model.readings import spelt
from framekit.model.vocabulary import commonest
from framekit.space.counting import tally
from framekit.strings import Strings, encode_numbers

# A noun is cited with no article if it has none this often.
_MOSTLY_BARE = 0.6


def save_clauses(corpus: Corpus, folder: Path) -> None:
    """Save the arrays of a :class:`~framekit.model.clause_table.ClauseTable`, and the subjects and objects."""
    for name, array in _arrays(corpus):
        store.save_array(folder / f"{name}.npy", array)


def _arrays(corpus: Corpus) -> Iterator[tuple[str, NDArray]]:
    """Each is made when the last is saved, and columns go once they are used, to hold little at a time."""
    size, rows = corpus.vocabulary_size, _gather(corpus)
    names, slot = _slots(corpus, rows)
    yield "slots", store.pack_words(names)
    yield "forms", store.pack_words(_forms(corpus, rows))
    verb, noun, shapes = rows["verb"], corpus.word_of_reading.take(rows.pop("reading")), rows["shape"]
    # Sorting keys that carry their own row is several times as fast as an argsort.
    order = np.sort(verb.astype(np.int64) << 32 | np.arange(len(verb))) & 0xFFFFFFFF
    yield "clauses.starts", np.append(0, np.cumsum(np.bincount(verb, minlength=size)))
    yield "clauses.slot", slot.astype(np.min_scalar_type(len(names))).take(order)
    yield "clauses.noun", noun.take(order)
    yield "clauses.place", rows.pop("place").take(order)
    yield "clauses.reach", rows.pop("reach").take(order)
    for role in ROLES[:2]:
        verbs, nouns = only(rows["role"] == ROLES.index(role), verb, noun)
        yield from store.sparse_parts(role, tally(verbs * np.int64(size) + nouns, (size, size))).items()
    del rows, order, verbs, nouns
    cells = slot * np.int64(size) + noun
    totals, usual = _totals(cells, shapes, (len(names), size))
    yield from store.sparse_parts("totals", totals).items()
    yield "totals.shapes", usual
    yield "numbers", _numbers(verb, cells, shapes, totals, usual)
    nouns, gender = only(shapes >> GENDER_SHIFT > 0, noun, shapes >> GENDER_SHIFT)
    votes = np.bincount(nouns * 4 + gender, minlength=size * 4)
    yield "genders", votes.reshape(size, 4).argmax(axis=1).astype(np.uint8)


def _gather(corpus: Corpus) -> dict[str, NDArray]:
    shards = []
    for shard, start in enumerate(corpus.starts[:-1]):
        tokens, rows = corpus.text(shard).tokens, corpus.participants(shard)
        verb, reading = corpus.word_of_reading.take(tokens[rows["verb"]]), tokens[rows["verb"] + rows["noun"]]
        kept = (verb >= 0) & (corpus.word_of_reading.take(reading) >= 0)
        rows = rows.compress(kept)
        at = rows["verb"] + rows["preposition"]
        first, second = (np.where(rows["width"] > n, tokens.take(at + n, mode="clip") + 1, 0) for n in (0, 1))
        shards.append(
            {name: rows[name] for name in ("role", "case", "rival", "shape")}
            | {"verb": verb[kept], "reading": reading[kept], "place": rows["verb"] + start, "reach": rows["noun"]}
            | {"preposition": first.astype(np.int64) * (len(corpus.readings) + 1) + second}
        )
    return {name: np.concatenate([shard.pop(name) for shard in shards]) for name in list(shards[0])}


def _slots(corpus: Corpus, rows: dict[str, NDArray]) -> tuple[list[str], NDArray[np.int32]]:
    """Return the slots' names, and each row's slot. Of two cases, a row has the one that is its verb's habit."""
    cases, doubtful = len(CASE_NAMES), np.flatnonzero(rows["rival"])
    keys = (rows.pop("preposition") * len(ROLES) + rows["role"]) * cases
    codes, kinds = encode_numbers(np.append(keys + rows["case"], keys[doubtful] + rows["rival"][doubtful]))
    rest, case = np.divmod(kinds, cases)
    rest, role = np.divmod(rest, len(ROLES))
    words = [spelt(corpus.readings.form, at - 1) for at in np.divmod(rest, len(corpus.readings) + 1)]
    plain = corpus.language.syntax.preposition
    named = [
        f"{ROLES[own]}\t{plain(f'{first} {second}')}\t{CASE_NAMES[number]}"
        for own, first, second, number in zip(role, *words, case, strict=True)
    ]
    names, slot_of = np.unique(named, return_inverse=True)
    slot, rival = np.split(slot_of.astype(np.int32).take(codes), [len(keys)])
    if len(doubtful):
        sure, verbs = (rows["rival"] == 0) & (rows["case"] != 0), rows["verb"][doubtful]
        seen = tally(rows["verb"][sure] * np.int64(len(names)) + slot[sure], (corpus.vocabulary_size, len(names)))
        slot[doubtful] = np.where(seen[verbs, rival] > seen[verbs, slot[doubtful]], rival, slot[doubtful])
    return names.tolist(), slot


def _totals(keys: NDArray[np.int64], shapes: NDArray[np.uint8], size: tuple[int, int]) -> tuple[csr_array, NDArray]:
    """Count each slot's nouns, and return with the counts whether each is mostly plural there, and mostly bare."""
    keys = np.sort(keys << 2 | shapes & (PLURAL | BARE))
    starts = np.flatnonzero(np.diff(keys >> 2, prepend=-1))
    times = np.diff(starts, append=len(keys))
    plural, bare = (np.add.reduceat(keys & bit != 0, starts, dtype=np.int64) / times for bit in (PLURAL, BARE))
    totals = coo_array((times, np.divmod(keys[starts] >> 2, size[1])), shape=size).tocsr()
    return totals, ((plural > 0.5) * PLURAL | (bare >= _MOSTLY_BARE) * BARE).astype(np.uint8)


def _numbers(verbs: NDArray, cells: NDArray[np.int64], shapes: NDArray, totals: csr_array, usual: NDArray) -> NDArray:
    """Return the verbs, slots and nouns, a row each, where the noun has another number than it has with most verbs."""
    size = totals.shape[1]
    keys = np.sort((cells * size + verbs) << 1 | (shapes & PLURAL != 0))
    starts = np.flatnonzero(np.diff(keys >> 1, prepend=-1))
    times, plural = np.diff(starts, append=len(keys)), np.add.reduceat(keys & 1, starts)
    cell, verb = np.divmod(keys[starts] >> 1, size)
    is_plural = usual[np.cumsum(np.diff(cell, prepend=-1) != 0) - 1] & PLURAL != 0
    others = np.where(is_plural, times - plural, plural)
    differs = (others > 1) & (2 * others > times)
    return np.array([verb[differs], *np.divmod(cell[differs], size)], np.int32)


def _forms(corpus: Corpus, rows: dict[str, NDArray]) -> list[str]:
    """Return each word's commonest forms: a noun's plural, and a verb's third person singular and plural."""
    readings, words = corpus.readings, corpus.word_of_reading
    features, counts = readings.features, readings.count
    finite = (readings.tag == tags.Tag.VERB) & (words >= 0) & (counts > 0)
    finite = np.flatnonzero(finite & (features & (tags.NONFINITE | tags.PARTICIPLE | tags.PERSONAL) == 0))
    finite = finite[lowered(readings.form.take(finite)).convert(re.compile(corpus.language.narrating).search)]
    plurals = np.bincount(rows["reading"][rows["shape"] & PLURAL != 0], minlength=len(readings))
    singular, plural = (finite[features[finite] & cells != 0] for cells in (SINGULAR_CELLS, PLURAL_CELLS))
    columns = []
    for at, times in ((np.flatnonzero(plurals), plurals), (singular, counts), (plural, counts)):
        own, group = np.unique(words[at], return_inverse=True)
        codes, spellings = lowered(readings.form.take(at)).encode()
        order, chosen = spellings.order(), np.full(corpus.vocabulary_size, len(spellings))
        chosen[own] = order[commonest(group, np.argsort(order)[codes], times[at])]
        columns.append(Strings.concat([spellings, Strings.of([""])]).take(chosen))
    return Strings.joined(columns, "\t").tolist()
