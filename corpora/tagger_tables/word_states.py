"""From a spaCy pipeline's labels to framekit's states, with the changes that a study of adjectives needs."""

from collections import Counter
from typing import NamedTuple

from framekit.corpus.languages.base import words
from framekit.corpus.tags import CONTENT, Tag, punctuation_tag

_LEXICAL_STATES = 110
_PENN = {
    **{"NN": "NOUN", "NNS": "NOUN:Plur", "JJR": "ADJ:Cmp", "JJS": "ADJ:Cmp", "PRP$": "DET", "POS": "DET"},
    **{"VB": "VERB:Inf", "VBP": "VERB:Pres", "VBZ": "VERB:Third", "VBD": "VERB:Past", "VBG": "VERB:Ger"},
    **{"VBN": "VERB:Part", "RP": "PART", "WRB": "SCONJ", "WDT": "PRON"},
}
_STTS = {
    **{"ADJA": "ADJ", "ADJD": "ADJ:Pred", "NN": "NOUN", "NE": "PROPN", "PTKVZ": "PART", "PROAV": "PART"},
    **{"VVFIN": "VERB:Fin", "VVIMP": "VERB:Fin", "VVINF": "VERB:Inf", "VVIZU": "VERB:Inf", "VVPP": "VERB:Part"},
    "PWAV": "SCONJ",
}
# Adverbs of negation, degree, place and time that are grammar, not content.
_PARTICLES = {
    "en": words(
        "not n't no so too very as then there here now just only even also yet still ever never more most less least "
        "quite rather up down out off on in over away back about all else however thus much again"
    ),
    "fr": words(
        "ne n' pas point plus moins si très trop aussi tant y en là ici -là -ci même tout toute non oui donc alors "
        "puis encore jamais déjà ainsi assez peu où comment pourquoi bien"
    ),
    "de": words(
        "nicht so auch nur noch schon da dann doch ja sehr hier dort nun denn aber wohl zu mehr gar eben also nie "
        "wieder etwa selbst jetzt"
    ),
}
_QUANTIFIERS = {
    "en": words("many much more most few fewer less least several such"),
    "fr": words("tout toute tous toutes quel quelle quels quelles quelque quelques"),
    "de": frozenset(),
}
_ALWAYS_AUXILIARY = {"en": words("be have do"), "fr": words("être avoir"), "de": words("sein werden haben")}
_MISLABELLED = {
    "en": {
        **{f"{start}{end}": "PRON" for start in ("some", "any", "no", "every") for end in ("thing", "body", "one")},
        **dict.fromkeys(words("none hers yours ours theirs thou thee ye"), "PRON"),
        **dict.fromkeys(words("hitherto yonder adrift to-day to-night to-morrow upstairs downstairs indoors"), "ADV"),
        **dict.fromkeys(words("hath doth hast dost shalt twas tis"), "AUX"),
        **dict.fromkeys(words("thy thine"), "DET"),
    },
    "fr": {
        **dict.fromkeys(words("ah oh eh hé ô hélas bah"), "INTJ"),
        **dict.fromkeys(words("voilà voici"), "PART"),
        **dict.fromkeys(words("c' ça cela ceci rien"), "PRON"),
        **dict.fromkeys(words("jusque jusqu'"), "ADP"),
        **dict.fromkeys(words("quoique quoiqu' lorsque lorsqu' puisque puisqu'"), "SCONJ"),
    },
    "de": {**dict.fromkeys(words("ach oh o"), "INTJ"), **dict.fromkeys(words("hast ward warst"), "AUX")},
}
_FRENCH_CLITICS = words("je j' tu il ils elle elles on nous vous moi toi me m' te t' se lui eux")
_FRENCH_BEFORE_NOUN = words("petit grand bon bonn bell beau jeun vieux vieill pauvr madam monsieur")
_FRENCH_OPENS_COMPLEMENT = ("ADP", "DET", "NUM", "VERB:Inf")


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str


def assign_states(code: str, text: list[Word]) -> list[str]:
    """Return each word's state. The commonest function words have states of their own."""
    known = {word: _state(code, word) for word in set(text)}
    states = [known[word] for word in text]
    if code == "en":
        _english_attributes(text, states)
    elif code == "fr":
        _french_attributes(text, states)
    closed = {tag.name for tag in Tag if tag > Tag.WORD and tag != Tag.X}
    own = [f"{state}:{word.form.lower()}" if state in closed else "" for word, state in zip(text, states, strict=True)]
    common = {state for state, _ in Counter(filter(None, own)).most_common(_LEXICAL_STATES)}
    return [named if named in common else state for named, state in zip(own, states, strict=True)]


def _state(code: str, word: Word) -> str:
    form, state = word.form.lower(), word.upos if word.upos in Tag.__members__ else "X"
    if not any(map(str.isalpha, form)):
        return punctuation_tag(form).name
    if form in _MISLABELLED[code]:
        return _MISLABELLED[code][form]
    if state == "AUX" or form == "cannot" or (state == "VERB" and word.lemma in _ALWAYS_AUXILIARY[code]):
        return "AUX"
    state = _french_state(word, state) if code == "fr" else (_PENN if code == "en" else _STTS).get(word.xpos, state)
    if state in ("ADV", "ADJ:Pred") and form in _PARTICLES[code]:
        return "PART"
    if form in _QUANTIFIERS[code] and CONTENT[Tag[state.partition(":")[0]]]:
        return "DET"
    return "X" if state in ("PUNCT", "VERB") else state


def _french_state(word: Word, upos: str) -> str:
    form = word.form.lower()
    if form in _FRENCH_CLITICS or form.startswith("-") or form.endswith(("-même", "-mêmes")):
        return "PART" if form in _PARTICLES["fr"] else "PRON"
    if upos == "NOUN":
        return "NOUN:Plur" if "Number=Plur" in word.feats and form.endswith(("s", "x")) else upos
    if upos == "VERB":
        if "VerbForm=Part" in word.feats:
            return "VERB:Ger" if form.endswith("ant") else "VERB:Part"
        return "VERB:Inf" if "VerbForm=Inf" in word.feats else "VERB:Fin"
    return upos


def _english_attributes(text: list[Word], states: list[str]) -> None:
    """A participle between a determiner and a noun is an adjective: *a pointed stick*, *the cutting wind*."""
    verbal = Counter(word.form for word in text if word.xpos == "VBG")
    verbal.subtract(word.form for word in text if word.xpos == "NN")
    for at in range(2, len(text) - 1):
        if states[at] in ("VERB:Part", "VERB:Ger") or (states[at] == "NOUN" and verbal[text[at].form] > 0):
            before = states[at - 2] if states[at - 1] in ("ADV", "COMMA", "CCONJ") else states[at - 1]
            opened = before in ("DET", "ADJ", "NUM") or (before == "ADP" and states[at] == "VERB:Part")
            if opened and states[at + 1] in ("NOUN", "NOUN:Plur", "ADJ"):
                states[at] = "ADJ"


def _french_attributes(text: list[Word], states: list[str]) -> None:
    """A participle after a noun is an adjective unless it has a complement: *une lame acérée*, *un cri perçant*.

    So is a supposed noun directly after a noun, if it is an adjective elsewhere: *la main droite*.
    """
    adjectives = {word.form.rstrip("es") for word in text if word.upos == "ADJ" and word.form.islower()}
    for at in range(2, len(text) - 1):
        attribute = states[at - 1].startswith("NOUN") and text[at - 1].form.rstrip("es") not in _FRENCH_BEFORE_NOUN
        if attribute and states[at].startswith("NOUN") and text[at].form.rstrip("es") in adjectives:
            states[at] = "ADJ"
        if states[at] in ("VERB:Part", "VERB:Ger"):
            before = states[at - 2] if states[at - 1] in ("ADV", "PART", "CCONJ") else states[at - 1]
            if before in ("NOUN", "NOUN:Plur", "ADJ") and states[at + 1] not in _FRENCH_OPENS_COMPLEMENT:
                states[at] = "ADJ"
