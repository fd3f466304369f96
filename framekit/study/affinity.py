"""A study's affinity, in three parts: what no edit changes, what only a new word does, and the quick rest."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from framekit.affinity.common_space import CommonSpace
from framekit.affinity.fitting import Precision, cached_arrays
from framekit.affinity.frames import context_scores, score_tables
from framekit.affinity.peers import Peers
from framekit.affinity.placing import Placed, studied_words
from framekit.affinity.statistics import Rows
from framekit.core.language import language_name
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.files import cache_folder
from framekit.progress import log
from framekit.study.inputs import Inputs
from framekit.study.steps import Facts, if_possible
from framekit.translation import Translation


class Affinity:
    """``translations`` are of the languages that have a model, and ``sources`` are the dictionaries' fingerprints."""

    def __init__(self, inputs: Inputs, translations: dict[str, Translation], sources: Facts) -> None:
        self._inputs, self._translations, self._seed = inputs, translations, inputs.study.seed
        self._models = {code: inputs.models[code] for code in translations}
        models = [(code, inputs.model_mark(code), model.path.resolve()) for code, model in self._models.items()]
        # Aligning reads whole dictionaries and serves any study of these languages, so it is kept in the cache.
        self._name = inputs.steps.key([models, sources, self._seed])

    def tables(self, table: Table, uncorrected: Iterable[Translation]) -> dict[str, Rows]:
        """The ``uncorrected`` translations' words stay out of the alignment too, so a deletion fits nothing again."""
        words = studied_words([*self._translations.values(), *uncorrected], self._models, self._models)
        part = self._inputs.steps.part(
            "affinity-words", {"space": self._name, "words": words}, lambda work: self._place(words, work)
        )
        codes = part.facts["languages"]
        placed = {code: Placed(*_arrays(part.work / f"{at}.npz")) for at, code in enumerate(codes)}
        if left := [language_name(code) for code in self._translations if code not in codes]:
            log.warning(f"Left out, as no dictionary links them to the others: {', '.join(left)}.")
        aligned = [one for code, one in self._translations.items() if code in codes]
        with if_possible():
            scores, peers = context_scores(aligned, placed, self._peers, self._models, table, self._seed)
        frames = {context.id: context.frame for context in table.contexts}
        shown = [one._replace(frame=frames[one.context]) for one in scores if one.context in frames]
        return score_tables(
            shown, peers, {code: Precision(*own) for code, own in part.facts["precision"].items()}, codes
        )

    def _place(self, words: dict[str, list[str]], work: Path) -> Facts:
        studied = {code: words[code] for code in self._space.languages}
        with if_possible():
            space = self._space.without(studied, retest=False)
        for at, (code, own) in enumerate(studied.items()):
            np.savez(work / f"{at}.npz", *Placed.of(space, code, own, self._models[code]))
        return {"languages": space.languages, "precision": space.precision}

    def _peers(self, languages: list[str]) -> Peers:
        return Peers(*cached_arrays(self._name, ["peers", languages], lambda: Peers.of(self._space, languages)))

    @cached_property
    def _space(self) -> CommonSpace:
        inputs, languages, path = self._inputs, self._inputs.study.languages, cache_folder("alignments") / self._name
        with suppress(FramekitError):
            return CommonSpace.load(path, self._models)
        from framekit.affinity.alignment import align
        from framekit.translation.sources.nouns import NounLexicon

        opened = [*inputs.open_sources(inputs.dictionaries(languages), languages), NounLexicon()]
        # A language that has a starter model but no dictionary must not keep the others from being compared.
        named = {code for source in opened for direction in source.directions() for code in direction}
        linked = {code: model for code, model in self._models.items() if code in named}
        with if_possible():
            space = align(linked if len(linked) > 1 and "" not in named else self._models, opened, seed=self._seed)
        path.unlink(missing_ok=True)
        space.save(path)
        return space


def _arrays(path: Path) -> list[np.ndarray]:
    with np.load(path) as stored:
        return list(stored.values())
