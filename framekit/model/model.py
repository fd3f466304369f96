"""A built model, opened for reading."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.core.language import language_code
from framekit.core.lexeme import lemmas_of
from framekit.corpus.copies import Fingerprint
from framekit.corpus.relations import RELATIONS
from framekit.corpus.sources import Source
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError, check_choice, did_you_mean
from framekit.files import StrPath
from framekit.memory import Memory
from framekit.model import store
from framekit.model.clause_table import ClauseTable
from framekit.model.corpus import Corpus, Occurrences
from framekit.model.settings import Settings
from framekit.model.tables import language_of
from framekit.space.labels import Labels, PackedLabels
from framekit.space.space import Space
from framekit.space.weighting import Weighting
from framekit.text import clean, lower

if TYPE_CHECKING:
    from scipy.sparse import csr_array

#: The relations whose counts are stored when the corpus has parts of speech.
COUNTED_RELATIONS = ("modifier", "predicative", "subject", "object")
UNTAGGED = "Nouns were not identified: the corpus has no parts of speech, so any word beside the predicate counts."

REBUILD = (
    "An earlier framekit made this model, and participants (obliques, particles and reflexives) need a rebuild. "
    "Run framekit build on its texts again, without --add."
)


class Use(NamedTuple):
    """A word's id. With a preposition, only the clauses where the word has it are meant: *fall off* the tree."""

    word: int
    preposition: str = ""


class Model:
    """The model in a folder. Its parts are memory-mapped on first use.

    A word's id is its rank by frequency in ``words``. The first ``len(space.words)`` words have vectors.
    """

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.manifest = store.read_manifest(self.path)
        try:
            self.language = language_of(self.manifest, self.path)
            self.settings = Settings(**self.manifest["settings"])
            self.tokens: int = self.manifest["tokens"]
            self._shape: tuple[int, int] = tuple(self.manifest["shape"])
            self._arrays = store.Arrays(self.path / self.manifest["data"], self.manifest["arrays"])
        except (KeyError, TypeError) as error:
            raise FramekitError(f"The model's manifest is damaged ({error}). Build it again.", path=path) from error
        self._pairs: dict[str, store.Sparse] = {}
        self.memory = Memory()

    @classmethod
    def starter(cls, language: str) -> Model:
        """Open the small model that comes with framekit. It has vectors and collocations, but no corpus."""
        folder = Path(str(files("framekit") / "data" / "starters"))
        available = sorted(path.parent.name for path in folder.glob(f"*/{store.MANIFEST}"))
        if language_code(language) not in available:
            raise FramekitError(
                f"There is no starter model for {language!r}, only for {', '.join(available)}. "
                "Make a model from your own texts with framekit build."
            )
        return cls(folder / language_code(language))

    def __repr__(self) -> str:
        return f"<Model of {self.tokens:,} tokens ({self.language.code or 'no language'}) in {self.path}>"

    @cached_property
    def words(self) -> Labels:
        """The content lemmas, the commonest first."""
        return self.vocabulary.first(len(self.vocabulary))

    @cached_property
    def vocabulary(self) -> PackedLabels:
        """The same, for looking up a few without unpacking them all."""
        return PackedLabels(self._arrays["words"])

    @cached_property
    def frequency(self) -> NDArray[np.int64]:
        """How often each of ``words`` occurs."""
        return self._arrays["frequency"]

    @cached_property
    def tags(self) -> NDArray[np.uint8]:
        """Each word's commonest part of speech, as a :class:`~framekit.corpus.tags.Tag`."""
        return self._arrays["tags"]

    @property
    def has_corpus(self) -> bool:
        """Whether it holds the sentences, as a starter model does not."""
        return bool(self.manifest.get("shards"))

    @property
    def has_tags(self) -> bool:
        """Whether nouns were told from other words."""
        return "modifier" in self._arrays

    @property
    def has_participants(self) -> bool:
        """Whether verbs have their obliques, particles and reflexives."""
        return "slots" in self._arrays

    @cached_property
    def clauses(self) -> ClauseTable:
        if not self.has_tags:
            raise FramekitError("The model has no parts of speech, so it knows no participants.", path=self.path)
        if not self.has_participants:
            raise FramekitError(REBUILD, path=self.path)
        return ClauseTable(self._arrays, self.language, len(self.frequency))

    @cached_property
    def corpus(self) -> Corpus:
        self._require_corpus("sentences")
        folder, shards, size = self._arrays.folder / "corpus", self.manifest["shards"], len(self.frequency)
        clauses = self.clauses if self.has_tags and self.has_participants else None
        return Corpus(folder, shards, self.language, self.settings, size, self._shape, clauses, self.memory)

    @cached_property
    def counts(self) -> csr_array:
        """Co-occurrences of the words that have vectors with the most frequent words."""
        self._require_corpus("co-occurrence counts")
        return self._arrays.sparse("counts", self._shape).matrix

    @cached_property
    def space(self) -> Space:
        """The words' vectors."""
        arrays, settings = self._arrays, self.settings
        words = self.vocabulary.first(self._shape[0])
        if not self.has_corpus:
            vectors = arrays["vectors"] * arrays["vector_scales"][:, None]
            return Space(words, vectors, singular_values=arrays["singular_values"], power=settings.power)
        weighting = Weighting(settings.weighting, arrays["column_sums"], settings.smoothing, settings.shift)
        if not settings.dimensions:
            return Space(words, weighting.apply(self.counts), weighting)
        return Space(words, arrays["vectors"], weighting, arrays["basis"], arrays["singular_values"], settings.power)

    def cited_phrases(self, relation: str) -> dict[tuple[int, int], str]:
        """Return a starter's phrases as they were attested, where framekit cannot inflect them itself."""
        if f"{relation}.cited" not in self._arrays:
            return {}
        phrases = map(tuple, self._arrays[f"{relation}.cited"].tolist())
        return dict(zip(phrases, store.unpack_words(self._arrays[f"{relation}.citations"]), strict=True))

    def holds(self, path: StrPath) -> bool:
        """Whether a file's text is in the model's corpus, under any name, packed or not."""
        own = Fingerprint(Source(Path(path), Path(path).stat().st_size))
        return any(map(own.is_copy_of, self.manifest["sources"]))

    def find(self, word: str) -> int | None:
        """Return the id of a lemma, or of the lemma of an inflected form; None if the model has neither."""
        return self.memory.once(f"word {word}", lambda: self._find(word))

    def _find(self, word: str) -> int | None:
        # Turkish ILIK is ılık, while letter case alone would make it ilik.
        own = lower(clean(word), self.language.code)
        found = self.vocabulary.find(word if own == clean(word).lower() or self.vocabulary.has(word) else own)
        if found is None and not self.manifest["as_is"] and clean(word):
            # A corpus that brought its own lemmas may be in a language that framekit cannot lemmatise.
            with suppress(FramekitError):
                found = next((row for row in map(self.vocabulary.find, self._lemmas(word)) if row is not None), None)
        if found is None and self.language.code == "de" and "ss" in word:
            return self.vocabulary.find("ß".join(word.rsplit("ss", 1)))  # as it was spelt before 1996
        return found

    def _lemmas(self, word: str) -> list[str]:
        language, typed = self.language, lower(clean(word), self.language.code).replace("’", "'").replace("ʼ", "'")
        verb, *parts = language.split_compound(typed)
        if not verb or verb == typed:
            return [lemma for lemma, *_ in language.analyse(typed)]
        lemmas = [verb, *(lemma for lemma, tag, *_ in language.analyse(verb) if tag == Tag.VERB)]
        return [language.compound(lemma, *parts) for lemma in lemmas]

    def uses(self, lexeme: str) -> list[Use]:
        """Return what the model has of a lexeme such as ``падать/упасть`` or ``fall off``; perhaps nothing."""
        found = []
        for lemma in lemmas_of(lexeme):
            if (word := self.find(lemma)) is not None:
                found.append(Use(word))
            verb, rest, reflexive = self.language.split_compound(clean(lemma).lower().replace("’", "'"))
            if rest and self.has_participants:
                preposition = self.language.syntax.preposition(rest)
                word = self.find(self.language.compound(verb, "", reflexive))
                if word is not None and preposition in self.clauses.prepositions_of(word):
                    found.append(Use(word, preposition))
        return list(dict.fromkeys(found))

    def indices(self, lexeme: str) -> list[int]:
        """Return the ids of a lexeme's lemmas, or raise an error if the model has none of them."""
        found = [word for word in map(self.find, lemmas_of(lexeme)) if word is not None]
        return list(dict.fromkeys(found)) or [self.index(lemmas_of(lexeme)[0])]

    def index(self, word: str) -> int:
        """Return a word's id, or raise an error that offers near spellings."""
        found = self.find(word)
        if found is None:
            if self.has_tags and not self.has_participants and any(self.language.split_compound(word.lower())[1:]):
                raise FramekitError(f"The model has no content word {word!r}. {REBUILD}")
            raise FramekitError(f"The model has no content word {word!r}.{did_you_mean(word, self.words)}")
        return found

    def pairs(self, relation: str) -> csr_array:
        """Return how often each predicate (row) has each noun (column) in one of ``RELATIONS``."""
        return self.pair_rows(relation).matrix

    def pair_rows(self, relation: str) -> store.Sparse:
        """Return the arrays of :meth:`pairs`."""
        check_choice("relation", relation, RELATIONS)
        if relation != "adjacent" and not self.has_tags:
            raise FramekitError(f"The model has no parts of speech, so it cannot find the {relation} relation.")
        if relation not in self._pairs:
            if relation in self._arrays:
                self._pairs[relation] = self._arrays.sparse(relation, (len(self.frequency),) * 2)
            elif relation != "adjacent":
                self._pairs[relation] = store.Sparse.of(self.clauses.pairs(relation))
            else:
                shards = (range(shard, shard + 1) for shard in range(self.corpus.shards))
                counted = sum(self.corpus.count_pairs(shard, [relation])[0] for shard in shards)
                self._pairs[relation] = store.Sparse.of(counted)
        return self._pairs[relation]

    def pairs_of(self, predicate: int, relation: str) -> csr_array:
        """Return one row of :meth:`pairs`, without counting all the others where they are not stored."""
        if relation != "adjacent" or relation in self._pairs:
            return self.pairs(relation)[[predicate]]
        return self.count_nouns(self.corpus.occurrences([predicate], relation))

    def count_nouns(self, phrases: Iterable[Occurrences]) -> csr_array:
        """Return how often each noun occurs in ``phrases``, as a row like those of :meth:`pairs`."""
        nouns = np.concatenate([found.noun for found in phrases])
        return scipy.sparse.csr_array(np.bincount(nouns, minlength=len(self.frequency))[None])

    def usual_relation(self, predicate: int) -> str:
        """Return the relation that finds a word's nouns: modifier for an adjective, subject for a verb."""
        if not self.has_tags:
            return "adjacent"
        if self.tags[predicate] == Tag.ADJ and len(self.pair_rows("modifier").row(predicate)[0]):
            return "modifier"
        return max(("modifier", "subject"), key=lambda relation: self.pair_rows(relation).row(predicate)[1].sum())

    def _require_corpus(self, what: str) -> None:
        if not self.has_corpus:
            raise FramekitError(f"A starter model has no {what}. Make a model from texts with framekit build.")
