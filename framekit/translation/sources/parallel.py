"""A parallel corpus as a source of translations."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path

import numpy as np

from framekit import files
from framekit.core.language import language_code, regions, tagged_language
from framekit.corpus.languages.table import learned_table
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.translation.sources.alignment import align
from framekit.translation.sources.base import ADJECTIVE, NOUN, VERB, Direction, Sense, Source
from framekit.translation.sources.bitext import Side, read_lines, read_tmx, tmx_units
from framekit.translation.sources.entries import Entry
from framekit.translation.sources.field_texts import FieldTexts, field_sources
from framekit.translation.sources.index import Index, cache_path

_CLASSES: dict[int, str] = {Tag.NOUN: NOUN, Tag.ADJ: ADJECTIVE, Tag.VERB: VERB, Tag.WORD: ""}
_LEAST_WEIGHT = 0.05


class ParallelCorpus(Source):
    """Two line-aligned files, a TMX file, or ELAN, FLEx and Toolbox texts: files or folders.

    The files' ``languages`` are taken from names such as ``ru.txt`` or ``news.ru`` if those give both.
    """

    def __init__(
        self, path: StrPath, translation: StrPath | None = None, *more: StrPath, languages: Direction = ("", "")
    ) -> None:
        self._paths = [Path(own) for own in (path, translation, *more) if own]
        for own in self._paths:
            if not own.exists():
                raise FramekitError("There is no such file.", path=own)
        self.name = " + ".join(own.name for own in self._paths)
        self._sides: dict[Direction, list[Side]] = {}
        self._indexes: dict[Direction, Index] = {}
        #: The language of each file, if they are two that go line by line.
        self._languages: list[str] = []
        self._field: FieldTexts | None = None
        if all(found := [field_sources(own) for own in self._paths]):
            sources = [source for own in found for source in own]
            self._field = FieldTexts(sources, languages)
            self._directions = self._field.directions
            self._paths = list(dict.fromkeys(source.path for source in sources))
            return
        if more or any(found):
            raise FramekitError("Give a text and its translation, or only ELAN, FLEx and Toolbox files.", path=path)
        if not translation:
            self._directions = _tmx_directions(self._paths[0])
            return
        named = [_named_language(own) for own in self._paths]
        self._languages = named if all(named) and named[0] != named[1] else list(map(language_code, languages))
        if not all(self._languages):
            raise FramekitError("Name the language of the first parallel text with --from.", path=path)
        self._directions = list(permutations(self._languages, 2))

    def directions(self) -> list[Direction]:
        return self._directions

    def path_of(self, language: str) -> Path:
        """Return the file that has the text in a language."""
        return self._paths[self._languages.index(language) if self._languages else 0]

    def senses(self, word: str, pos: str, direction: Direction) -> list[Sense]:
        if direction not in self._indexes:
            path = cache_path(self._paths, f"{self._key(direction)}.sqlite")
            self._indexes[direction] = Index(self.name, path, lambda: self._entries(direction))
        index = self._indexes[direction]
        return index.senses(word, pos, direction) if index.directions() else []

    def sides(self, direction: Direction) -> list[Side]:
        """Return the text in each of the two languages."""
        if direction[0] > direction[1]:
            return self.sides((direction[1], direction[0]))[::-1]
        if direction not in self._sides:
            paths = [cache_path(self._paths, f"{self._key(direction)}-{side}.npz") for side in range(2)]
            sides = list(filter(None, map(Side.load, direction, paths)))
            if len(sides) < 2:
                log.info(f"Lemmatising {self.name}, once.")
                marked: Sequence[list[str] | None] = (None, None)
                if self._field:
                    texts, marked = zip(*(self._field.side(own, direction) for own in direction), strict=True)
                elif self._languages:
                    texts = tuple(read_lines([self.path_of(language) for language in direction]))
                else:
                    texts = tuple(read_tmx(self._paths[0], direction))
                sides = list(map(Side.make, direction, texts, paths, marked))
            self._sides[direction] = sides
        return self._sides[direction]

    def _key(self, direction: Direction) -> str:
        key = "-".join([*direction, *([self._field.language] if self._field else self._languages)]).encode().hex()
        return "-".join([key, *(tables.name[:8] for tables in map(learned_table, direction) if tables)])

    def _entries(self, direction: Direction) -> Iterator[Entry]:
        source, target = self.sides(direction)
        every = align(source, target)
        # Nearly all are too faint already, and they can only come to weigh less.
        links = every.multiply(every >= _LEAST_WEIGHT).tocoo()
        frequency = np.bincount(source.word), np.bincount(target.word)
        # The share of a word's occurrences that are linked so, discounted for few links and for a one-sided match.
        weights = links.data / (frequency[0][links.row] + 0.5)
        weights *= np.minimum(1, 10 * links.data / frequency[1][links.col]) ** 0.25
        kept = np.flatnonzero(weights >= _LEAST_WEIGHT)
        classes = [_CLASSES.get(tag, "other") for tag in target.tags.tolist()]
        for at in kept[np.argsort(-weights[kept], kind="stable")]:
            word, weight = links.col[at], min(1.0, 1.5 * float(weights[at]))
            yield Entry(direction, source.words[links.row[at]], classes[word], [target.words[word]], weight)


def _named_language(path: Path) -> str:
    """Read names such as ``ru.txt``, ``news_ru.txt`` and OPUS's ``Books.en-pt_BR.pt_BR``."""
    parts = [part for part in path.name.split(".") if part.lower() not in ("txt", "gz", "xz", "bz2", "dz")]
    *before, last = re.split("[-_]", parts[-1]) if parts else [""]
    if before and (language := tagged_language(before[-1], known=True)):
        # In en-de the second is a language too, and in tmx_de the first is none.
        is_variety = last.upper() in regions(language) or last.lower() in ("latn", "cyrl", "hans", "hant")
        if is_variety or (len(parts) > 1 and parts[-1] in parts[-2].split("-") and "_" in parts[-1]):
            return language
    return language_code(last, known=True)


def _tmx_directions(path: Path) -> list[Direction]:
    kept = cache_path([path], "languages.json")
    if not kept.exists():
        found = {direction for unit in tmx_units(path) for direction in permutations(filter(None, unit), 2)}
        if not found:
            raise FramekitError("This is not TMX, ELAN, FLEx or Toolbox: it has no <tu> with two languages.", path=path)
        files.write_text(kept, json.dumps(sorted(found)), private=True)
    return [(source, target) for source, target in json.loads(kept.read_text(encoding="utf-8"))]
