"""Compute a language's table and weights, in framekit/data/languages, from text labelled by label_text.py.

Usage: python corpora/tagger_tables/make_language_tables.py LANGUAGE LABELLED.tsv FOLDER

The whole corpus in FOLDER is searched for articles, which show the genders of nouns.
"""

import json
import lzma
import re
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from lemma_choice import Lemmas
from scipy.optimize import minimize
from scipy.sparse import csr_array
from word_states import Word, assign_states

from framekit.corpus.analysis import analyse_entries
from framekit.corpus.languages import context, get_language
from framekit.corpus.languages.tabled import COST_SCALE, TABLES, WEIGHT_STEP, TabledGrammar
from framekit.corpus.lexicon import Choices
from framekit.corpus.tags import CONTENT, SENTENCE_MARK, Tag
from framekit.corpus.tokens import Tokens
from framekit.files import open_text

RARE = 30  # words up to this frequency show what unseen words are like
TYPES_PER_ENDING = 6
PENALTY = 3.0
ARTICLES = {
    "fr": {"Masc": ("le", "un", "ce", "cet", "du", "au"), "Fem": ("la", "une", "cette", "sa", "ma", "ta")},
    "de": {
        "Masc": ("einen", "keinen", "seinen", "ihren", "den"),
        "Fem": ("eine", "einer", "zur"),
        "Neut": ("das", "ins", "ans", "aufs"),
    },
}
#: An article, and the noun after it. A German noun is known by its capital, and may follow an adjective.
NOUN_PHRASE = {"fr": r" ({}) ([^\W\d]+)\b(?![-'’])", "de": r" ({}) (?:[a-zäöüß]+e[nr]? )?([A-ZÄÖÜ]\w+)\b(?!-)"}


class Statistics:
    def __init__(self, language: TabledGrammar, text: list[Word]) -> None:
        self.language, self.text = language, text
        labels = assign_states(language.code, text)
        self.states = [*Tag.__members__, *sorted(set(labels) - set(Tag.__members__))]
        self.classes = [(Tag[state.partition(":")[0]], state.partition(":")[2]) for state in self.states]
        self.tags = np.array([tag for tag, _ in self.classes])
        self.gold = np.array(list(map({state: n for n, state in enumerate(self.states)}.get, labels)))
        spelt = {form: language.spelling(form.lower()) for form in {word.form for word in text}}
        self.forms = [spelt[word.form] for word in text]
        self.counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(self.states)))
        self.lemmas: dict[str, str] = {}
        self._count()

    def _count(self) -> None:
        """Count each form's states, leaving out those for which it has no credible lemma."""
        tokens = Counter(zip(self.forms, self.gold.tolist(), self.text, strict=True))
        labelled: Counter[tuple[str, Tag, str, Word]] = Counter()
        proposed: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
        for (form, state, word), count in tokens.items():
            # A name in small letters is the pipeline's way of giving up.
            if any(map(str.isalpha, form)) and not (state == Tag.PROPN and word.form.islower()):
                labelled[form, *self.classes[state], word] += count
                proposed[form, state][word.lemma.lower()] += count
        lemmas = Lemmas(self.language, labelled)
        for (form, state), counted in sorted(proposed.items()):
            if lemma := lemmas.choose(form, *self.classes[state], counted.most_common(1)[0][0]):
                self.counts[form][state] += counted.total()
                if lemma != self.language.lemma_by_rule(form, *self.classes[state]):
                    self.lemmas[f"{form} {state}"] = lemma

    def endings(self) -> dict[str, np.ndarray]:
        """Return the states' probabilities for each ending, smoothed towards those of the next shorter one."""
        sums: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(self.states)))
        shorter = {}
        for form, counts in self.counts.items():
            if counts.sum() <= RARE:
                keys = list(self.language.endings(form))
                shorter.update(pairwise(keys))
                for key in keys:
                    sums[key] += counts / counts.sum() * CONTENT[self.tags]
        smoothed = {"-": sums["-"] / sums["-"].sum()}
        for key in sorted(shorter, key=len):
            if sums[key].sum() >= TYPES_PER_ENDING and shorter[key] in smoothed:
                smoothed[key] = (sums[key] + 3 * smoothed[shorter[key]]) / (sums[key].sum() + 3)
        return smoothed

    def odds(self, probability: np.ndarray, floor: float) -> tuple[tuple[int, int], ...]:
        """Keep the likely states. Those that need a capital do not crowd out the others, nor the reverse."""
        group = (self.tags == Tag.PROPN) + 2 * (self.tags == Tag.NOUN) * self.language.capital_nouns
        mass = np.bincount(group, probability)[group]
        kept = np.flatnonzero((probability >= floor * mass) & (mass >= 0.004))
        kept = kept[np.argsort(-probability[kept], kind="stable")]
        return tuple((int(state), round(-COST_SCALE * np.log(probability[state]))) for state in kept)

    def table(self, genders: dict[str, str], *, with_rarest: bool) -> dict:
        """Return the table. A word seen once or twice has an entry only where its ending would mislead."""
        endings, words = self.endings(), {}
        excepted = {key.split()[0] for key in self.lemmas}
        for form, counts in self.counts.items():
            guess = endings[next(filter(endings.__contains__, self.language.endings(form)))]
            surprising = guess[counts.argmax()] < 0.4 and counts.argmax() != Tag.PROPN
            if counts.sum() > 2 or (with_rarest and (surprising or form in excepted)):
                probability = (counts + 1.5 * guess) / (counts.sum() + 1.5)
                # A function word that is seldom anything else is left unambiguous, which saves much time.
                words[form] = self.odds(probability, 0.015 if CONTENT[self.tags[counts.argmax()]] else 0.04)
        guesses = {key: self.odds(probability, 0.03) for key, probability in endings.items()}
        rows = {odds: row for row, odds in enumerate(sorted({*words.values(), *guesses.values()}))}
        return {
            "states": self.states,
            "odds": list(rows),
            "words": grouped({form: rows[odds] for form, odds in words.items()}),
            "endings": grouped({key: rows[odds] for key, odds in guesses.items()}),
            "lemmas": self.lemmas,
            "genders": grouped(genders),
        }

    def genders(self, folder: Path) -> dict[str, str]:
        """Return the genders on which a noun's articles and the pipeline are nearly unanimous."""
        code, votes = self.language.code, defaultdict(Counter)
        if code not in ARTICLES:
            return {}
        for at in np.flatnonzero(self.tags[self.gold] == Tag.NOUN):
            if "Gender=" in (feats := self.text[at].feats) and "Number=Sing" in feats:
                votes[self.forms[at]][feats.partition("Gender=")[2].partition("|")[0]] += 0.3
        articles = {word: gender for gender, listed in ARTICLES[code].items() for word in listed}
        phrases: Counter[tuple[str, str]] = Counter()
        for path in sorted(folder.glob("*.txt.xz")):
            with open_text(path, encoding="utf-8") as stream:
                phrases.update(re.findall(NOUN_PHRASE[code].format("|".join(articles)), stream.read()))
        for (article, noun), count in phrases.items():
            # Before a noun in -n or -s, "den" may be a dative plural.
            if article == "einen" or not (article.endswith("en") and noun.endswith(("en", "eln", "ern", "s"))):
                votes[self.language.spelling(noun.lower())][articles[article]] += count
        votes = {self.language.lemma_by_rule(noun, Tag.ADV, ""): counted for noun, counted in votes.items()}
        best = {lemma: counted.most_common(1)[0] for lemma, counted in votes.items()}
        return {lemma: gender for lemma, (gender, n) in best.items() if n >= max(2, 0.8 * votes[lemma].total())}


def grouped(mapping: dict) -> list:
    """List each value once, with its keys, which compresses well."""
    keys = defaultdict(list)
    for key, value in sorted(mapping.items()):
        keys[value].append(key)
    return [(value, " ".join(keys[value])) for value in sorted(keys)]


def fit_weights(language: TabledGrammar, text: list[Word], gold: np.ndarray) -> np.ndarray:
    """Maximise the likelihood of the labelled states, at the tokens that have theirs among several readings."""
    tokens = Tokens.encode([word.form for word in text])
    whole = analyse_entries(tokens.entries, language)[0]
    choices = Choices(context.respect_case(whole, capital_nouns=language.capital_nouns)[0], tokens.codes)
    state = context.states(choices.lexicon).take(choices.reading)
    token = np.repeat(np.arange(len(choices.sizes)), choices.sizes)
    right = state == gold[choices.position]
    learnable = np.bincount(token, right)[token] > 0
    state, token, right = state[learnable], token[learnable], right[learnable]
    prior = choices.lexicon.log_probability.take(choices.reading[learnable])
    columns = np.column_stack([clue[token] + state for clue in context.clues(choices)])
    rows = np.arange(0, columns.size + 1, columns.shape[1])
    design = csr_array((np.ones(columns.size), columns.ravel(), rows), shape=(len(state), context.WEIGHTS))
    # Rare and common clues converge alike when each is scaled by its frequency.
    scale = 1 / np.sqrt(PENALTY + 0.1 * design.sum(axis=0))

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled * scale
        odds = np.exp(prior + design @ weights)
        probability = odds / np.bincount(token, odds)[token]
        value = PENALTY / 2 * weights @ weights - np.log(probability[right]).sum()
        return value, (PENALTY * weights + design.T @ (probability - right)) * scale

    return minimize(loss, np.zeros(context.WEIGHTS), jac=True, method="L-BFGS-B", options={"maxiter": 30}).x * scale


def save_table(code: str, table: dict) -> None:
    written = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    (TABLES / f"{code}.json.xz").write_bytes(lzma.compress(written.encode()))


def main(code: str, labelled: str, folder: str) -> None:
    language = get_language(code)
    lines = ["", *Path(labelled).read_text(encoding="utf-8").split("\n")]
    distinct = {line: Word(*line.split("\t")) if line else Word(SENTENCE_MARK, "", "", "", "") for line in set(lines)}
    text = [distinct[line] for line in lines]
    statistics = Statistics(language, text)
    genders = statistics.genders(Path(folder))
    # The weights are fitted without the rarest words, so that they learn how far to trust a guess.
    save_table(code, statistics.table(genders, with_rarest=False))
    weights = np.round(fit_weights(language, text, statistics.gold) / WEIGHT_STEP).clip(-127, 127)
    (TABLES / f"{code}.weights.xz").write_bytes(lzma.compress(weights.astype(np.int8).tobytes()))
    save_table(code, statistics.table(genders, with_rarest=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
