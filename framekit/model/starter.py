"""Shrinking a model to a starter: statistics only, no sentences, small enough to ship or to send."""

from functools import reduce
from operator import add
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from framekit.corpus.participants import ROLES
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.model import store
from framekit.model.clause_packing import pack_clauses
from framekit.model.model import COUNTED_RELATIONS, Model
from framekit.model.quoting import attested_phrases
from framekit.model.tables import record_tables

# Vectors are rounded to this many steps on each side of zero, which moves a cosine by about 0.005.
_STEPS = 20
_LEAST_PHRASES = 10


def make_starter(model: Model, output: StrPath, *, words: int = 20_000, dimensions: int = 150) -> Model:
    """Keep the most frequent nouns, adjectives and verbs, their first ``dimensions``, and all pairs of them."""
    space = model.space
    if not (model.has_corpus and model.has_tags and space.singular_values is not None):
        raise FramekitError("A starter is made from a full model with parts of speech and an SVD.", path=model.path)
    if not (1 <= words < 2**16 and dimensions >= 1):
        raise FramekitError("A starter holds 1 to 65,535 words, in at least one dimension.")
    if Path(output).resolve() == model.path.resolve():
        raise FramekitError("The starter would replace the model that it is made from. Choose another name.")
    # A word that is mostly an adverb or a name, such as "straight" or "Rose", stays if it is often in a phrase too.
    phrases = reduce(add, map(model.pairs, COUNTED_RELATIONS))
    combines = phrases.sum(axis=0) + phrases.sum(axis=1) >= _LEAST_PHRASES
    kept = np.flatnonzero((np.isin(model.tags, [Tag.NOUN, Tag.ADJ, Tag.VERB]) | combines)[: len(space.words)])[:words]
    vectors = space.take(kept)[:, :dimensions]
    scales = np.maximum(np.abs(vectors).max(axis=1), 1e-9) / _STEPS
    arrays: dict[str, NDArray] = {
        "words": store.pack_words([model.words[word] for word in kept]),
        "frequency": model.frequency[kept],
        "tags": model.tags[kept],
        "vectors": np.round(vectors / scales[:, None]).astype(np.int8),
        "vector_scales": scales,
        "singular_values": space.singular_values[:dimensions],
    }
    if model.has_participants:
        arrays |= pack_clauses(model.clauses, kept)
    for relation in COUNTED_RELATIONS:
        if relation not in ROLES or not model.has_participants:
            matrix = model.pairs(relation)[kept][:, kept].sorted_indices()
            arrays |= store.packed_parts(relation, matrix)
            if relation != "predicative":
                arrays |= _phrases(model, kept, relation, matrix.tocoo())
    manifest = {name: model.manifest[name] for name in ("language", "as_is", "tokens", "documents", "versions")} | {
        "settings": model.manifest["settings"] | {"dimensions": vectors.shape[1]},
        "shape": [len(kept), 0],
        "arrays": sorted(arrays),
        "sources": [{**source, "path": Path(source["path"]).name} for source in model.manifest["sources"]],
    }
    folder = Path(output).resolve()
    with store.workspace(folder, "starter") as work:
        (work / "data").mkdir(exist_ok=True)
        # LZMA would save a twelfth more, and take many times as long both ways.
        np.savez_compressed(work / "data" / store.PACKED, **arrays)  # type: ignore[arg-type]
        record_tables(model.language, work / "data")
        store.publish(work / "data", manifest | {"tables": model.manifest.get("tables")}, folder)
    return Model(folder)


def _phrases(model: Model, kept: NDArray[np.intp], relation: str, cells: coo_array) -> dict[str, NDArray]:
    """Return the attested forms of the repeated phrases that the language cannot inflect."""
    repeated = zip(cells.row[cells.data > 1].tolist(), cells.col[cells.data > 1].tolist(), strict=True)
    needed = {
        (int(kept[row]), int(kept[column])): (row, column)
        for row, column in repeated
        if model.language.inflect(model.words[kept[row]], model.words[kept[column]], relation) is None
    }
    if not needed:
        return {}
    return {
        f"{relation}.cited": np.array(list(needed.values()), np.uint16),
        f"{relation}.citations": store.pack_words(attested_phrases(model, list(needed), relation)),
    }
