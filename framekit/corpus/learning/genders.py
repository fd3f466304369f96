"""The genders of nouns, from their labels and from the articles before them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from framekit.corpus.languages.tabled import TabledGrammar
from framekit.corpus.learning.labels import Word
from framekit.corpus.tags import Tag

# An article has as many votes as so many labels.
_ARTICLE_VOTES = 3
_ARTICLES = {
    "es": {"Masc": "este ese aquel del al un", "Fem": "la una esta esa aquella"},
    "fr": {"Masc": "le un ce cet du au", "Fem": "la une cette sa ma ta"},
    "de": {"Masc": "einen keinen seinen ihren den", "Fem": "eine einer zur", "Neut": "das ins ans aufs"},
}
#: An article, and the noun after it. A German noun is known by its capital, and may follow an adjective.
_NOUN_PHRASE = {
    "es": r" ({}) (?!h?[aá]\w*a\b)([^\W\d]+)\b",
    "fr": r" ({}) ([^\W\d]+)\b(?![-'’])",
    "de": r" ({}) (?:[a-zäöüß]+e[nr]? )?([A-ZÄÖÜ]\w+)\b(?!-)",
}


def find_genders(language: TabledGrammar, text: list[Word], corpus: Iterable[str]) -> dict[str, str]:
    """Return the genders on which articles and labels are nearly unanimous, for a language that words phrases."""
    code, votes = str(language.code), defaultdict[str, Counter[str]](Counter)
    if code not in _ARTICLES:
        return {}
    for word, count in Counter(text).items():
        if word.upos == "NOUN" and "Number=Sing" in word.feats and (found := re.search(r"Gender=(\w+)", word.feats)):
            votes[word.form.lower()][found[1]] += count
    articles = {word: gender for gender, listed in _ARTICLES[code].items() for word in listed.split()}
    pattern = re.compile(_NOUN_PHRASE[code].format("|".join(articles)))
    for (article, noun), count in Counter(found for passage in corpus for found in pattern.findall(passage)).items():
        # Before a noun in -n or -s, "den" may be a dative plural.
        if article == "einen" or not (article.endswith("en") and noun.endswith(("en", "eln", "ern", "s"))):
            votes[noun.lower()][articles[article]] += _ARTICLE_VOTES * count
    joined = defaultdict[str, Counter[str]](Counter)
    for noun, counted in votes.items():
        joined[str(language.lemma_by_rule(language.spelling(noun), Tag.ADV, ""))].update(counted)
    best = {lemma: counted.most_common(1)[0] for lemma, counted in joined.items()}
    return {
        lemma: gender
        for lemma, (gender, n) in best.items()
        if n >= max(2 * _ARTICLE_VOTES, 0.8 * joined[lemma].total())
    }
