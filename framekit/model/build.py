"""From texts to a model."""

import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.core.language import language_name
from framekit.corpus.copies import without_copies
from framekit.corpus.languages import get_language
from framekit.corpus.readers import READERS
from framekit.corpus.sources import Source, find_sources
from framekit.corpus.tags import BREAK, Tag
from framekit.errors import FramekitError, check_choice
from framekit.files import StrPath, remove
from framekit.model import store
from framekit.model.corpus import READINGS, Corpus
from framekit.model.counts import counting
from framekit.model.ingest import Reading, ingest
from framekit.model.language_check import check_language
from framekit.model.model import COUNTED_RELATIONS, Model
from framekit.model.readings import Readings
from framekit.model.settings import Settings
from framekit.model.tables import record_tables
from framekit.model.vocabulary import Vocabulary, rank_lemmas
from framekit.model.workers import Workers, start_workers
from framekit.progress import log
from framekit.space.panels import column_sums
from framekit.space.space import Space

# Starting a process costs more than reading this much.
_BYTES_PER_WORKER = 500_000
_COPIES_NAMED = 5
_LIBRARIES = ("framekit", "numpy", "scipy", "pymorphy3", "simplemma")


def build_model(
    paths: StrPath | Sequence[StrPath],
    output: StrPath,
    *,
    language: str | None = None,
    as_is: bool = False,
    add: bool = False,
    trust_lang: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    spacy: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Model:
    """Read a corpus, count it, and save its model in the folder ``output``.

    ``as_is`` takes white-space separated tokens as lemmas. ``add`` extends the model that is already there, and
    keeps its language and settings; otherwise that model is replaced when the new one is complete. An interrupted
    build resumes. Texts that seem to be in another language are refused, unless ``trust_lang`` is set. Files with
    the same content count once.

    ``settings`` are the fields of :class:`Settings`. The result is the same for any ``workers``.
    """
    folder = Path(output).resolve()
    sources = find_sources([paths] if isinstance(paths, str | os.PathLike) else paths, encoding=encoding)
    if format:
        check_choice("format", format, READERS)
    if workers is not None and workers < 1:
        raise FramekitError("The number of workers must be at least 1.")
    old = Model(folder) if add else None
    grammar = get_language(language)
    reading = Reading(grammar, as_is, format, spacy or (None if as_is else grammar.pipeline), participants=not as_is)
    if old:
        reading, sources = _continue_from(old, reading, sources)
    chosen = replace(old.settings, **settings) if old else Settings(**settings)
    kept, copies = without_copies(sources, old.manifest["sources"] if old else ())
    for copy, original in copies[:_COPIES_NAMED]:
        log.warning("%s is the same as %s, and is not counted again.", copy, original)
    if copies[_COPIES_NAMED:]:
        log.warning("Nor are %d more copies.", len(copies) - _COPIES_NAMED)
    sources = [own.source for own in kept]
    store.check_destination(folder)
    threads = workers or _cores()
    processes = min(threads, 1 + sum(source.size for source in sources) // _BYTES_PER_WORKER)
    plan = [
        reading,
        [(source, source.works, source.size, source.path.stat().st_mtime_ns) for source in sources],
        encoding,
    ]
    with ExitStack() as unfinished, ExitStack() as running:
        pool = running.enter_context(start_workers(processes, scheduler))
        pool.prepare(partial(import_module, ingest.__module__))  # while the language is checked
        if sources and reading.language.code and not (reading.as_is or trust_lang):
            check_language(sources, reading)
        stamp = [plan, old and old.manifest["data"], version("framekit")]
        work = unfinished.enter_context(store.workspace(folder, stamp))
        if old and store.read_manifest(folder) != old.manifest:
            raise FramekitError("Another run has just changed this model. Run the command again.", path=folder)
        data = work / "data"
        readings, shards = _store_corpus(sources, reading, old, work, data / "corpus", pool)
        running.close()
        vocabulary, by_tag = _rank(readings, reading, data / "corpus")
        del readings
        facts = _count(vocabulary, by_tag, shards, reading, chosen, data, threads)
        manifest = {
            "language": reading.language.code,
            "as_is": reading.as_is,
            "spacy": reading.spacy,
            "tables": record_tables(reading.language, data),
            "participants": reading.participants,
            "settings": asdict(chosen),
            **facts,
            "arrays": sorted(path.stem for path in data.glob("[!.]*.npy")),
            "sources": (old.manifest["sources"] if old else []) + [own.record() for own in kept],
            "versions": {name: version(name) for name in _LIBRARIES},
        }
        store.publish(data, manifest, folder)
    return Model(folder)


def _cores() -> int:
    from loky import cpu_count

    return cpu_count()


def _continue_from(old: Model, reading: Reading, sources: list[Source]) -> tuple[Reading, list[Source]]:
    """Return the old model's way of reading, and the sources that it lacks."""
    if reading.language.code not in (None, old.language.code) or (reading.as_is and not old.manifest["as_is"]):
        raise FramekitError("The model was built with another --lang or --as-is. Leave the option out.", path=old.path)
    known = {source["path"]: source["bytes"] for source in old.manifest["sources"]}
    for source in sources:
        if known.get(str(source), source.size) != source.size:
            raise FramekitError("This file has changed since it went into the model. Build it anew.", path=source)
    new = [source for source in sources if str(source) not in known]
    if len(new) < len(sources):
        log.warning("The model already holds %d of these files; they are not counted again.", len(sources) - len(new))
    spacy, participants = reading.spacy or old.manifest["spacy"], old.manifest.get("participants", False)
    return Reading(old.language, old.manifest["as_is"], reading.format, spacy, participants), new


def _store_corpus(
    sources: list[Source], reading: Reading, old: Model | None, work: Path, corpus: Path, pool: Workers
) -> tuple[Readings, int]:
    """Fill ``corpus`` with shards, and return their readings and their number."""
    for leftover in corpus.parent.glob("*.npy"):
        remove(leftover)
    tables, shards = [], 0
    if old:
        shutil.copytree(old.corpus.folder, corpus, dirs_exist_ok=True)
        tables, shards = [old.corpus.readings], old.corpus.shards
    if sources:
        readings, added = ingest(sources, reading, work, corpus, pool, earlier=(sum(map(len, tables)), shards))
        tables, shards = [*tables, readings], shards + added
    return Readings.concat(tables), shards


def _rank(readings: Readings, reading: Reading, corpus: Path) -> tuple[Vocabulary, NDArray[np.int64]]:
    """Save the readings with their words. Return the vocabulary, and how many tokens each tag has."""
    vocabulary = rank_lemmas(readings, merge_yo=reading.language.code == "ru" and not reading.as_is)
    content_words = int(vocabulary.frequency.sum())
    by_tag = np.bincount(readings.tag, readings.count, len(Tag)).astype(np.int64)
    if content_words < 2 and by_tag[Tag.X]:
        name = language_name(str(reading.language.code))
        raise FramekitError(f"The corpus does not seem to be in {name}: its words are foreign to it. Check --lang.")
    if content_words < 2:
        raise FramekitError("The corpus is empty: it has no content words to count. Check its language and format.")
    store.save_columns(corpus / READINGS, vars(readings) | {"word": vocabulary.word_of_reading})
    return vocabulary, by_tag


def _count(
    vocabulary: Vocabulary, by_tag: NDArray, shards: int, reading: Reading, settings: Settings, data: Path, threads: int
) -> dict[str, Any]:
    """Save the vocabulary, the counts and the vectors, and return the facts for the manifest."""
    rows = int(np.sum(vocabulary.frequency >= settings.least_count(int(vocabulary.frequency.sum()))))
    if not rows:
        raise FramekitError(f"No word occurs {settings.min_count} times. Lower --min-count, or give more text.")
    tokens, shape = int(by_tag[~BREAK].sum()), (rows, min(rows, settings.columns))
    relations: tuple[str, ...] = COUNTED_RELATIONS if by_tag[Tag.NOUN] > by_tag[Tag.WORD] else ()

    log.info("Counting %s tokens, of %s content lemmas", f"{tokens:,}", f"{len(vocabulary.words):,}")
    corpus = Corpus(data / "corpus", shards, reading.language, settings, len(vocabulary.words), shape)
    clauses = bool(relations) and reading.participants
    store.save_array(data / "words.npy", store.pack_words(vocabulary.words))
    store.save_array(data / "frequency.npy", vocabulary.frequency)
    store.save_array(data / "tags.npy", vocabulary.tags)
    with counting(corpus, relations, data, threads, clauses=clauses, commonest=int(vocabulary.frequency[0])):
        for name, array in _vectors(data, shape, settings, threads).items():
            store.save_array(data / f"{name}.npy", array)
    return {"tokens": tokens, "documents": int(by_tag[Tag.DOCUMENT]), "shards": shards, "shape": shape}


def _vectors(data: Path, shape: tuple[int, int], settings: Settings, threads: int) -> dict[str, NDArray]:
    """Return the arrays of the space. Unreduced vectors are not stored: weighting the counts again is as quick."""
    counts = store.Arrays(data, ["counts"]).sparse("counts", shape).matrix
    names = ("weighting", "smoothing", "shift", "dimensions", "power", "seed")
    if not settings.dimensions:
        return {"column_sums": column_sums(counts)}
    log.info("Weighting, and reducing to %d dimensions", settings.dimensions)
    space = Space.from_counts((), counts, threads=threads, **{name: getattr(settings, name) for name in names})
    assert space.weighting is not None
    parts = {name: getattr(space, name) for name in ("vectors", "basis", "singular_values")}
    return parts | {"column_sums": space.weighting.column_sums}
