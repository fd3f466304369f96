"""The first half of a build: sources to shards of tokens, and those to shards of readings."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from framekit.corpus import readers
from framekit.corpus.analysis import analyse_entries
from framekit.corpus.clauses import Clauses
from framekit.corpus.languages import Grammar
from framekit.corpus.lexicon import Choices, Lexicon
from framekit.corpus.participants import find_participants
from framekit.corpus.readers import blocks
from framekit.corpus.readers.field import read_field
from framekit.corpus.sources import Source
from framekit.corpus.tags import DOCUMENT_MARK
from framekit.corpus.tokenizer import split_at_spaces, tokenize
from framekit.corpus.tokens import Block, Tokens, look_up, merge_entries
from framekit.files import remove, write_text
from framekit.model.compounds import add_compounds, find_compounds
from framekit.model.readings import Readings
from framekit.model.store import load_array, load_columns, save_array, save_columns, shard_path, works_path
from framekit.model.workers import Workers
from framekit.model.works import carry_over, save_places
from framekit.progress import log
from framekit.strings import Strings

_SOURCE_BYTES_PER_TASK = 2_000_000
_SHARED_SOURCE_BYTES = 16_000_000
_ENTRIES_PER_MERGE = 1_000_000
_ENTRIES_TO_WARM_UP = 200


@dataclass(frozen=True)
class Reading:
    """How sources become tokens."""

    language: Grammar
    as_is: bool = False
    format: str | None = None
    spacy: str | None = None
    #: Whether verbs get their participants, particles and reflexives.
    participants: bool = False

    def blocks(self, source: Source, next_work: str = "") -> Generator[Block, None, None]:
        name = self.format or readers.detect_format(source)
        reader = readers.READERS[name]
        if name in readers.FIELD_FORMATS:
            reader = partial(read_field, format=name, language=None if self.as_is else self.language)
        raw = False
        for block in reader(source, self.tokenizer):
            raw = block.parse is self.tokenizer
            yield block
        yield Block(f" {DOCUMENT_MARK} ", self.tokenizer if raw else split_at_spaces, [next_work])

    def parse(self, shard: Sequence[Block]) -> Tokens:
        """Parse blocks into one stretch. Raw ones go together, as each call of the tokeniser has a fixed cost."""
        parts = []
        for raw, run in groupby(shard, lambda block: block.parse is self.tokenizer):
            if raw:
                texts, works = [], list[str | None]()
                for block in run:
                    texts.append(cast(str, block.text))
                    works += block.works or [None] * texts[-1].count(DOCUMENT_MARK)
                parts.append(self.tokenizer("".join(texts)).naming(works))
            else:
                parts += [block.parse(block.text).naming(block.works) for block in run]
        return Tokens.join(parts)

    @cached_property
    def tokenizer(self) -> Callable[[str], Tokens]:
        if self.spacy:
            from framekit.corpus.spacy_pipeline import parse_with_spacy

            return partial(parse_with_spacy, pipeline=self.spacy)
        return split_at_spaces if self.as_is else partial(tokenize, clitics=self.language.clitics)


class _ReadTask(NamedTuple):
    """Sources that share shards. Of their shards, this task makes those at ``turn`` modulo ``turns``."""

    number: int
    sources: list[Source]
    turn: int
    turns: int


def ingest(
    sources: Sequence[Source], reading: Reading, work: Path, corpus: Path, workers: Workers, *, earlier: tuple[int, int]
) -> tuple[Readings, int]:
    """Write shards to ``corpus``, after the ``earlier`` numbers of readings and shards. Return both additions."""
    log.info("Reading %d %s", len(sources), "file" if len(sources) == 1 else "files")
    if any(work.glob("*.arrow")):
        log.info("Resuming from the shards of an interrupted build")
    tasks = _read_tasks(sources, workers.count)
    made = workers.map(partial(_read, reading=reading, work=work), tasks, "Reading")
    stems, entries = _merge_vocabularies(_in_order(tasks, made, work))

    sample = entries.take(np.arange(min(len(entries), _ENTRIES_TO_WARM_UP)))
    workers.prepare(partial(analyse_entries, sample, reading.language, as_is=reading.as_is))
    log.info("Analysing %s distinct forms", f"{len(entries):,}")
    mapper = partial(workers.map, label="Analysing")
    lexicon, lemmas, cues = analysis = analyse_entries(entries, reading.language, as_is=reading.as_is, mapper=mapper)
    for name, array in (lexicon._asdict() | {"cues": cues}).items():
        save_array(work / f"lexicon.{name}.npy", array)

    numbered = list(enumerate(stems, start=earlier[1]))
    carry_over((stem.with_suffix(".works.json"), works_path(corpus, shard)) for shard, stem in numbered)
    tag = partial(_tag, reading=reading, work=work, corpus=corpus, offset=earlier[0])
    counts = np.zeros(len(lemmas), np.int64)
    for stem, (readings, times) in zip(stems, workers.map(tag, numbered, "Tagging"), strict=True):
        counts[readings] += times
        remove(stem.with_suffix(".codes.npy"))
    table = Readings(analysis.forms(entries), lemmas, lexicon.tag, lexicon.features, counts)
    found = [load_array(stem.with_suffix(".compounds.npy")) for stem in stems]
    table, compounds = add_compounds(table, found, reading.language)
    for (shard, _), rows, own in zip(numbered, found, compounds, strict=True):
        if len(rows):
            tokens = np.load(shard_path(corpus, shard))
            tokens[rows[:, 0]] = own + earlier[0]
            save_array(shard_path(corpus, shard), tokens)
    return table, len(stems)


def _read_tasks(sources: Sequence[Source], workers: int) -> list[_ReadTask]:
    groups: list[list[Source]] = []
    size = _SOURCE_BYTES_PER_TASK
    for source in sources:
        if size >= _SOURCE_BYTES_PER_TASK:
            groups.append([])
            size = 0
        groups[-1].append(source)
        size += source.size
    # A file that is more than one worker's share is streamed by several, and each parses its own shards of it.
    share = max(_SHARED_SOURCE_BYTES, sum(source.size for source in sources) / workers)
    turns = [max(1, round(sum(source.size for source in group) / share)) for group in groups]
    return [_ReadTask(n, group, turn, turns[n]) for n, group in enumerate(groups) for turn in range(turns[n])]


def _shards(sources: Sequence[Source], reading: Reading) -> Iterator[list[Block]]:
    shard: list[Block] = []
    size = 0
    following = [*(source.work for source in sources[1:]), ""]
    for block in chain.from_iterable(map(reading.blocks, sources, following)):
        if shard and size + len(block.text) > blocks.BLOCK_CHARACTERS * 1.25:
            yield shard
            shard, size = [], 0
        shard.append(block)
        size += len(block.text)
    yield shard


def _read(task: _ReadTask, reading: Reading, work: Path) -> range:
    done = work / f"{task.number:06}.{task.turn}-of-{task.turns}.done"
    if not done.exists():
        for number, shard in enumerate(_shards(task.sources, reading)):
            stem = work / f"{task.number:06}-{number:06}"
            if number % task.turns == task.turn and not stem.with_suffix(".codes.npy").exists():
                tokens = reading.parse(shard)
                save_columns(stem.with_suffix(".arrow"), {"entry": tokens.entries})
                first = [(0, task.sources[0].work)] if number == 0 else []
                save_places(stem.with_suffix(".works.json"), [*first, *tokens.works])
                if tokens.arcs is not None:
                    save_array(stem.with_suffix(".arcs.npy"), tokens.arcs)
                save_array(stem.with_suffix(".codes.npy"), tokens.codes)
        write_text(done, str(number + 1), private=True)
    return range(task.turn, int(done.read_bytes()), task.turns)


def _in_order(tasks: Sequence[_ReadTask], made: Iterator[range], work: Path) -> Iterator[Path]:
    """Yield the shards' names in the order of the text, as they are made."""
    shards: list[int] = []
    for task, own in zip(tasks, made, strict=True):
        shards += own
        if task.turn == task.turns - 1:
            yield from (work / f"{task.number:06}-{shard:06}" for shard in sorted(shards))
            shards = []


def _merge_vocabularies(made: Iterator[Path]) -> tuple[list[Path], Strings]:
    """Return the shards and all their entries, and save for each shard where its own stand among them."""
    stems, entries = [], Strings.of([])
    waiting: dict[Path, Strings] = {}
    for stem in chain(made, [None]):
        if stem:
            stems.append(stem)
            waiting[stem] = load_columns(stem.with_suffix(".arrow"))["entry"]
        if waiting and (not stem or sum(map(len, waiting.values())) > max(_ENTRIES_PER_MERGE, 2 * len(entries))):
            entries, places = merge_entries([entries, *waiting.values()])
            for merged, own in zip(waiting, places[1:], strict=True):
                save_array(merged.with_suffix(".places.npy"), own)
            waiting = {}
    return stems, entries


def _tag(task: tuple[int, Path], reading: Reading, work: Path, corpus: Path, offset: int) -> NDArray[np.intp]:
    """Choose each token's reading, and find the verbs' participants. Return the shard's readings and their counts.

    The tokens are saved as readings of the whole corpus, in which ``offset`` others come first.
    """
    shard, stem = task
    if not stem.with_suffix(".counts.npy").exists():
        whole = Lexicon(*(load_array(work / f"lexicon.{name}.npy") for name in Lexicon._fields))
        lexicon, readings = whole.select(load_array(stem.with_suffix(".places.npy")))
        codes = load_array(stem.with_suffix(".codes.npy"))
        chosen = reading.language.choose(Choices(lexicon, codes)) if lexicon.is_ambiguous else codes
        arcs, compounds = None, np.empty((0, 4), np.int32)
        if stem.with_suffix(".arcs.npy").exists():
            save_array(shard_path(corpus, shard, "arcs"), arcs := load_array(stem.with_suffix(".arcs.npy")))
        if reading.participants:
            cues = load_array(work / "lexicon.cues.npy").take(readings)
            text = Clauses(chosen, arcs, lexicon.tag, lexicon.features, reading.language, cues)
            save_array(shard_path(corpus, shard, "participants"), find_participants(text))
            compounds = find_compounds(text)
            compounds[:, 1:] = np.append(readings, np.int32(-1))[compounds[:, 1:]]
        save_array(stem.with_suffix(".compounds.npy"), compounds)
        save_array(shard_path(corpus, shard), look_up(readings + np.int32(offset), chosen))
        save_array(stem.with_suffix(".counts.npy"), np.stack([readings, np.bincount(chosen, minlength=len(readings))]))
    return np.load(stem.with_suffix(".counts.npy"))
