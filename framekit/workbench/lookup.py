"""What a study's corpora and dictionaries say of a word, looked up as a page needs it."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from framekit import files
from framekit.core.context import Argument
from framekit.core.lexeme import lemmas_of
from framekit.errors import FramekitError
from framekit.model.model import Model
from framekit.model.quoting import Quotation, quotations
from framekit.study.plan import Study
from framekit.translation import Source, open_dictionaries
from framekit.translation.routes import find_legs

MOST_SENTENCES, _MOST_SENSES = 5, 6


class Senses(NamedTuple):
    """The words for each sense that a dictionary has."""

    dictionary: str
    senses: list[str]


class Lookup:
    def __init__(self, study: Study, models: Mapping[str, Path], encoding: str | None) -> None:
        self.made_from, self._study, self._encoding = (study, models), study, study.encoding or encoding
        self.models = {code: Model(path) for code, path in models.items()}
        self._sentences: dict[object, list[Quotation]] = {}
        self._lock = threading.Lock()

    def has_sentences(self, code: str) -> bool:
        return code in self.models and self.models[code].has_corpus

    def frequency(self, code: str, word: str) -> int | None:
        """Return how often the language's corpus has a word; nothing if there is no corpus."""
        if not (model := self.models.get(code)):
            return None
        return sum(int(model.frequency[use.word]) for use in model.uses(word))

    def senses(self, word: str, code: str, into: str, pos: str = "") -> list[Senses]:
        """Return what each dictionary from one language into another says of a word."""
        legs, found = find_legs(self._dictionaries, (code, into), [word]), []
        for leg in (one for one in legs if one.languages == (code, into)):
            own = (one for lemma in lemmas_of(word) for one in leg.source.senses(lemma, pos, leg.own))
            found.append(Senses(leg.source.name, list(dict.fromkeys(", ".join(one.words[:4]) for one in own))))
        if not any(one.senses for one in found):
            backwards = (one for one in legs if one.languages == (into, code))
            found = [Senses(f"{one.source.name}, backwards", one.source.headwords(word, one.own)) for one in backwards]
        return [one._replace(senses=one.senses[:_MOST_SENSES]) for one in found if one.senses]

    def quoted(self, code: str, word: str, arguments: tuple[Argument, ...]) -> list[Quotation] | None:
        """Return a phrase's sentences if that takes no search."""
        return self._sentences.get((code, word, arguments)) if self.has_sentences(code) and arguments else []

    def sentences(self, code: str, word: str, arguments: tuple[Argument, ...]) -> list[Quotation]:
        """Return the clearest sentences in which a word has these participants."""
        with self._lock:
            if (found := self.quoted(code, word, arguments)) is None:
                found = []
                with suppress(FramekitError):
                    found = quotations(self.models[code], word, arguments, MOST_SENTENCES)
                self._sentences[code, word, arguments] = found
            return found

    @cached_property
    def _dictionaries(self) -> list[Source]:
        study = self._study
        named = dict.fromkeys([*(one for own in study.languages for one in own.dictionaries), *study.dictionaries])
        with files.reading_as(self._encoding), suppress(FramekitError, OSError):
            return open_dictionaries(one.path() for one in named)
        return []
