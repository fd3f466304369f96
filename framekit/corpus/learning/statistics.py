"""A language's table, counted from labelled text."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import add, itemgetter

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.languages.learned import LearnedGrammar, inflections
from framekit.corpus.languages.table import Odds, Table
from framekit.corpus.languages.tabled import COST_SCALE, TabledGrammar
from framekit.corpus.learning import morphology
from framekit.corpus.learning.genders import find_genders
from framekit.corpus.learning.labels import Sentence, Word
from framekit.corpus.learning.lemma_choice import lemma_chooser
from framekit.corpus.learning.states import assign_states
from framekit.corpus.learning.weights import fit_weights
from framekit.corpus.tags import CONTENT, SENTENCE_MARK, Tag
from framekit.text import lower

# Words up to this frequency show what unseen words are like.
_RARE = 30
_TYPES_PER_ENDING = 6

Vector = NDArray[np.float64]


def running_text(sentences: Iterable[Sentence]) -> list[Word]:
    mark = Word(SENTENCE_MARK)
    return [mark, *(word for sentence in sentences for word in (*sentence, mark))]


def make_table(language: TabledGrammar, text: list[Word], corpus: Iterable[str] = ()) -> Table:
    """Return the table of a labelled text. The passages of ``corpus`` are searched for articles, for nouns' genders."""
    table = Table(genders=find_genders(language, text, corpus))
    if isinstance(language, LearnedGrammar):
        table = _with_morphology(table, language, text)
    statistics = Statistics(language.with_table(table), text)
    # The weights are fitted without the rarest words, so that they learn how far to trust a guess.
    partial = language.with_table(statistics.table(with_rarest=False))
    weights = fit_weights(partial, [word.form for word in text], statistics.gold)
    return replace(statistics.table(with_rarest=True), weights=weights)


def _with_morphology(table: Table, language: LearnedGrammar, text: list[Word]) -> Table:
    analyses: morphology.Analyses = Counter()
    for word, count in Counter(text).items():
        if word.form[0].isalpha():
            form = language.spelling(lower(word.form, language.code))
            analyses[form, lower(word.lemma, language.code) or language.headword(form) or form, word.upos] += count
    return replace(
        table,
        edits=morphology.find_edits(analyses),
        headwords=morphology.find_headwords(analyses, {form: language.headword(form) for form, _, _ in analyses}),
        habits=morphology.find_habits(text) | {"probes": morphology.find_probes(analyses, language.dictionary)},
    )


def _smoothed(examples: Iterable[tuple[Iterable[str], Vector]], least: int) -> dict[str, Vector]:
    """Average the examples under each of their keys, and draw the result towards that of the next key."""
    under: dict[str, list[Vector]] = defaultdict(list)
    chains: dict[str, tuple[int, str]] = {}
    for own, shares in examples:
        keys = list(own)[::-1]
        for depth, (shorter, key) in enumerate(pairwise(["", *keys])):
            chains[key] = depth, shorter
            under[key].append(shares)
    smoothed: dict[str, Vector] = {}
    for key, (depth, shorter) in sorted(chains.items(), key=itemgetter(1)):
        if not depth:
            smoothed[key] = (sums := reduce(add, under[key])) / sums.sum()
        # An example weighs 1 at most, and most keys have too few to be worth adding up.
        elif len(under[key]) >= least and shorter in smoothed and (sums := reduce(add, under[key])).sum() >= least:
            smoothed[key] = (sums + 3 * smoothed[shorter]) / (sums.sum() + 3)
    return smoothed


class Statistics:
    def __init__(self, language: TabledGrammar, text: list[Word]) -> None:
        self.language, self.text = language, text
        labels = assign_states(language, text)
        self.states = [*Tag.__members__, *sorted(set(labels) - set(Tag.__members__))]
        self.classes = [(Tag[state.partition(":")[0]], state.partition(":")[2]) for state in self.states]
        self.tags = np.array([tag for tag, _ in self.classes])
        self.gold = np.array(list(map({state: n for n, state in enumerate(self.states)}.get, labels)))
        spelt = {form: language.spelling(lower(form, language.code)) for form in {word.form for word in text}}
        self.forms = [spelt[word.form] for word in text]
        self.counts: dict[str, Vector] = defaultdict(lambda: np.zeros(len(self.states)))
        self.lemmas: dict[str, str] = {}
        self._count()
        self.guesses = {key: self.odds(probability, 0.03) for key, probability in self.endings().items()}
        guesser = language.with_table(self._table({}))
        self.guessed = {form: guesser.guess(form) for form in self.counts}

    def _count(self) -> None:
        """Count each form's states, leaving out those for which it has no credible lemma."""
        tokens = Counter(zip(self.forms, self.gold.tolist(), self.text, strict=True))
        labelled: Counter[tuple[str, Tag, str, Word]] = Counter()
        proposed: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
        for (form, state, word), count in tokens.items():
            # A name in small letters is the pipeline's way of giving up.
            if any(map(str.isalpha, form)) and not (state == Tag.PROPN and word.form.islower()):
                labelled[(form, self.classes[state][0], self.classes[state][1], word)] += count
                proposed[form, state][lower(word.lemma, self.language.code)] += count
        choose = lemma_chooser(self.language, labelled)
        for (form, state), counted in sorted(proposed.items()):
            if lemma := choose(form, *self.classes[state], counted.most_common(1)[0][0]):
                self.counts[form][state] += counted.total()
                if lemma != self.language.lemma_by_rule(form, *self.classes[state]):
                    self.lemmas[f"{form} {state}"] = lemma

    def endings(self) -> dict[str, Vector]:
        """Return the states' probabilities for each key by which an unseen word is guessed."""
        rare = (
            (self.language.endings(form), counts / counts.sum() * CONTENT[self.tags])
            for form, counts in self.counts.items()
            if counts.sum() <= _RARE
        )
        if not isinstance(self.language, LearnedGrammar):
            return _smoothed(rare, _TYPES_PER_ENDING)
        classes = ((keys, np.bincount(self.tags, shares, len(shares)).astype(float)) for keys, shares in rare)
        inflected = (
            (inflections(tag, form), own / own.sum())
            for tag in (Tag.NOUN, Tag.ADJ, Tag.VERB)
            for form, counts in self.counts.items()
            if (own := counts * (self.tags == tag)).any()
        )
        return _smoothed(classes, _TYPES_PER_ENDING) | _smoothed(inflected, _TYPES_PER_ENDING // 2)

    def odds(self, probability: Vector, floor: float) -> Odds:
        """Keep the likely states. Those that need a capital do not crowd out the others, nor the reverse."""
        group = (self.tags == Tag.PROPN) + 2 * (self.tags == Tag.NOUN) * self.language.capital_nouns
        mass = np.bincount(group, probability)[group]
        kept = np.flatnonzero((probability >= floor * mass) & (mass >= 0.004))
        kept = kept[np.argsort(-probability[kept], kind="stable")]
        return tuple((int(state), round(-COST_SCALE * np.log(probability[state]))) for state in kept)

    def table(self, *, with_rarest: bool) -> Table:
        """Return the table. A word seen once or twice has an entry only where its ending would mislead."""
        words, excepted = {}, {key.split()[0] for key in self.lemmas}
        for form, counts in self.counts.items():
            guess = np.zeros(len(self.states))
            for state, cost in self.guessed[form]:
                guess[state] = np.exp(-cost / COST_SCALE)
            surprising = guess[counts.argmax()] < 0.4 and counts.argmax() != Tag.PROPN
            if counts.sum() > 2 or (with_rarest and (surprising or form in excepted)):
                probability = (counts + 1.5 * guess) / (counts.sum() + 1.5)
                # A function word that is seldom anything else is left unambiguous, which saves much time.
                words[form] = self.odds(probability, 0.015 if CONTENT[self.tags[counts.argmax()]] else 0.04)
        return self._table(words)

    def _table(self, words: dict[str, Odds]) -> Table:
        rows = {odds: row for row, odds in enumerate(sorted({*words.values(), *self.guesses.values()}))}
        return replace(
            self.language.table,
            states=self.states,
            odds=list(rows),
            words={form: rows[odds] for form, odds in words.items()},
            endings={key: rows[odds] for key, odds in self.guesses.items()},
            lemmas=self.lemmas,
        )
