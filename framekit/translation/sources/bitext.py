"""Sentence-aligned texts, lemmatised once and kept as arrays."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np
from lxml import etree
from numpy.typing import NDArray
from scipy.sparse import csr_array

from framekit import files
from framekit.core.context import Argument
from framekit.core.language import tagged_language
from framekit.core.lexeme import lemmas_of
from framekit.corpus.annotate import annotate
from framekit.corpus.languages import get_language
from framekit.corpus.readers.markup import parse_marked
from framekit.corpus.readers.tagsets import universal
from framekit.corpus.relations import RELATIONS, find_pairs
from framekit.corpus.tags import CONTENT, DOCUMENT_MARK, Tag
from framekit.corpus.tokenizer import tokenize
from framekit.errors import FramekitError
from framekit.files.reading import check_size, read_text
from framekit.memory import Memory
from framekit.model.clause_table import ClauseTable, Rows
from framekit.model.store import Sparse, pack_words
from framekit.space.labels import PackedLabels
from framekit.text import clean, counted, fold, lower
from framekit.translation.sources.bitext_verbs import ClauseGatherer, with_compounds
from framekit.translation.sources.xml import LANG, elements

#: Of one side. Aligning so much takes nearly 4 GB.
MAX_CHARACTERS = 200_000_000
_SENTENCES_PER_BLOCK, _CHARACTERS_PER_BLOCK = 50_000, 8_000_000


class Side:
    """One language of a parallel corpus. It answers :meth:`find` and :meth:`pair_rows` as a model does."""

    space = None

    def __init__(self, language: str, arrays: dict[str, NDArray]) -> None:
        self.language, self._arrays = get_language(language), arrays
        self.has_tags, self.memory = self.language.has_tagger, Memory()
        self.vocabulary = PackedLabels(arrays["words"])
        self.words = self.vocabulary.first(len(self.vocabulary))
        #: The lemma, sentence and tag of each content word in the text.
        self.word, self.sentence, self.tag = arrays["tokens"]

    @cached_property
    def sentences(self) -> list[str]:
        return self._arrays["sentences"].tobytes().decode().split("\n")

    @cached_property
    def tags(self) -> NDArray[np.intp]:
        """Each lemma's commonest part of speech."""
        counts = np.bincount(self.word * len(Tag) + self.tag, minlength=len(self.words) * len(Tag))
        return counts.reshape(-1, len(Tag)).argmax(axis=1)

    def find(self, word: str) -> int | None:
        """Return the id of a lemma, or of the lemma of an inflected form."""
        found = self.vocabulary.find(word)
        if found is not None or not word:
            return found
        verb, *parts = self.language.split_compound(fold(word))
        if any(parts):
            return self.vocabulary.find(self.language.compound(verb, *parts))
        # Texts that brought their own lemmas may be in a language that framekit cannot lemmatise.
        with suppress(FramekitError):
            return self.vocabulary.find(self.language.analyse(lower(word, self.language.code))[0][0])
        return None

    @cached_property
    def clauses(self) -> ClauseTable:
        return ClauseTable(self._arrays, self.language, len(self.words))

    def rows(self, lexeme: str) -> Rows:
        """Return the participants of all of a verb's lemmas."""
        return self.clauses.rows(sorted({word for word in map(self.find, lemmas_of(lexeme)) if word is not None}))

    def with_clause(self, lexeme: str, arguments: Sequence[Argument]) -> NDArray[np.int32]:
        """Return the sentences in which a verb has all these participants."""
        rows = self.rows(lexeme)
        for lemma, role, marker in arguments:
            own = self.clauses.matching(role, marker)[rows.slot] & (rows.noun == self.find(lemma))
            rows = rows.where(rows.clauses_with(own))
        return np.unique(self._arrays["clauses.sentence"][rows.number])

    def pair_rows(self, relation: str) -> Sparse:
        _, predicates, nouns = self._arrays[relation]
        return Sparse.of(csr_array((np.ones(len(nouns), np.int64), (predicates, nouns)), shape=(len(self.words),) * 2))

    def with_word(self, word: str) -> NDArray[np.int32]:
        """Return the sentences that have a word."""
        found = self.find(word)
        return np.unique(self.sentence[self.word == (-1 if found is None else found)])

    def with_phrase(self, predicate: str, noun: str, relations: Sequence[str]) -> NDArray[np.int32]:
        """Return the sentences in which a predicate applies to a noun."""
        sentences, predicates, nouns = np.hstack([self._arrays[relation] for relation in relations])
        return np.unique(sentences[(predicates == self.find(predicate)) & (nouns == self.find(noun))])

    @classmethod
    def load(cls, language: str, path: Path) -> "Side | None":
        """Return the side that is kept at ``path``, unless it is missing or damaged."""
        try:
            with np.load(path) as stored:
                return cls(language, dict(stored))
        except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile):
            return None

    @classmethod
    def make(cls, language: str, sentences: Sequence[str], path: Path, marked: Sequence[str] | None = None) -> "Side":
        """Lemmatise and tag the sentences, or take their ``marked`` words. Keep the result at ``path``."""
        ids: dict[str, int] = {}
        parts: dict[str, list[NDArray]] = {name: [] for name in ("tokens", *RELATIONS)}
        clauses = ClauseGatherer()
        sentences = [clean(sentence.replace(DOCUMENT_MARK, " ")) for sentence in sentences]
        # Lines may be whole paragraphs, and tagging takes some fifty bytes a character.
        fitting = _CHARACTERS_PER_BLOCK * len(sentences) // (1 + sum(map(len, sentences)))
        step = min(_SENTENCES_PER_BLOCK, 1 + fitting)
        for start in range(0, len(sentences), step):
            block = f" {DOCUMENT_MARK} ".join((marked or sentences)[start : start + step])
            found = annotate(parse_marked(block, tokenize, universal) if marked else block, get_language(language))
            tags = found.text.tag(np.arange(len(found.lemmas)))
            sentence, content = start + np.cumsum(tags == Tag.DOCUMENT), np.flatnonzero(CONTENT[tags])
            word = np.full(len(tags), -1)
            lemmas = with_compounds(found)
            word[content] = [ids.setdefault(lemmas[at], len(ids)) for at in content.tolist()]
            clauses.add(found, word, sentence)
            parts["tokens"].append(np.array([word[content], sentence[content], tags[content]], np.int32))
            for relation in RELATIONS:
                predicates, nouns = find_pairs(found.text, relation, content)
                parts[relation].append(np.array([sentence[nouns], word[predicates], word[nouns]], np.int32))
        arrays = {name: np.hstack(part) for name, part in parts.items()} | clauses.arrays(len(ids))
        arrays |= {"words": pack_words(list(ids)), "sentences": np.frombuffer("\n".join(sentences).encode(), np.uint8)}
        with files.replacing(path, private=True) as scratch:
            np.savez(scratch, allow_pickle=False, **arrays)
        return cls(language, arrays)


def read_lines(paths: Sequence[Path]) -> list[list[str]]:
    """Return the lines of files in which line N is the same sentence."""
    sides = [read_text(path, limit=MAX_CHARACTERS).split("\n") for path in paths]
    filled = [max((at for at, line in enumerate(lines, 1) if line.strip()), default=0) for lines in sides]
    if not all(filled):
        raise FramekitError("The file is empty.", path=paths[filled.index(0)])
    # Blank lines at the end may be untranslated sentences, or just an editor's.
    if min(len(lines) - (not lines[-1]) for lines in sides) < max(filled):
        raise FramekitError(
            f"{paths[0]} has {counted(filled[0], 'line')} and {paths[1]} has {filled[1]:,}. "
            "In a parallel corpus, line N of both files is the same sentence."
        )
    return [lines[: max(filled)] for lines in sides]


def tmx_units(path: Path) -> Iterator[dict[str, str]]:
    """Yield each translation unit's text by language, without the formatting codes inside it."""
    for unit in elements(path, ["tu"]):
        etree.strip_elements(unit, *(f"{{*}}{code}" for code in ("bpt", "ept", "ph", "it", "ut")), with_tail=False)
        yield {
            tagged_language(version.get(LANG) or version.get("lang", "")): "".join(
                text for segment in version.iterchildren("{*}seg") for text in segment.itertext()
            )
            for version in unit.iterchildren("{*}tuv")
        }


def read_tmx(path: Path, languages: Sequence[str]) -> list[list[str]]:
    """Return, for each language, the sentences of the units that have all of them."""
    sides: list[list[str]] = [[] for _ in languages]
    sizes = [0] * len(languages)
    for unit in tmx_units(path):
        if all(language in unit for language in languages):
            for at, language in enumerate(languages):
                sides[at].append(unit[language])
                sizes[at] += len(unit[language]) + 1
            check_size(max(sizes), path, MAX_CHARACTERS)
    return sides
