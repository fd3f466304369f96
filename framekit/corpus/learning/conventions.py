"""The states of the languages that have a hand-written grammar, with the changes that a study of adjectives needs."""

from collections import Counter

from framekit.corpus.languages.base import words
from framekit.corpus.learning.labels import Word
from framekit.corpus.tags import CONTENT, Tag, punctuation_tag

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
_SPANISH = {
    **dict.fromkeys(words("no ni muy tan más mas menos ya sí así aquí allí ahí allá aún aun también tampoco"), "PART"),
    **dict.fromkeys(words("entonces luego ahora siempre nunca jamás bien casi apenas sólo acaso quizá"), "PART"),
    **dict.fromkeys(words("dentro fuera encima debajo delante detrás cerca lejos alrededor después antes"), "ADP"),
    **dict.fromkeys(words("mismo misma mismos mismas tal tales demás cuyo cuya cuyos cuyas"), "DET"),
    **dict.fromkeys(words("mío mía míos mías tuyo tuya suyo suya suyos suyas nuestro nuestra vuestro vuestra"), "DET"),
    **dict.fromkeys(words("usted ustedes vos vd nosotras vosotros vosotras cualquiera cualesquiera"), "PRON"),
    **dict.fromkeys(words("pues además"), "PART"),
    **dict.fromkeys(words("ah oh ay eh bah"), "INTJ"),
}
_SPANISH_HOMONYMS = words("ni mas bien fuera cerca alrededor")
_SPANISH_OPENS_COMPLEMENT = words("por a al en con sobre como")
_FRENCH_CLITICS = words("je j' tu il ils elle elles on nous vous moi toi me m' te t' se lui eux")
_FRENCH_BEFORE_NOUN = words("petit grand bon bonn bell beau jeun vieux vieill pauvr madam monsieur")
_FRENCH_OPENS_COMPLEMENT = ("ADP", "DET", "NUM", "VERB:Inf")


def revise(code: str, text: list[Word], states: list[str]) -> None:
    """Change the states that a word's neighbours show to be another's."""
    if revision := {"en": _english_attributes, "es": _spanish_attributes, "fr": _french_attributes}.get(code):
        revision(text, states)


def state(code: str, word: Word) -> str:
    """Return the state of an English, French or German word."""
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
    if state == "VERB" and "VerbForm=" in word.feats:
        return _verb_state(word)
    return "X" if state in ("PUNCT", "VERB") else state


def _verb_state(word: Word) -> str:
    if "VerbForm=Part" in word.feats:
        return "VERB:Ger" if word.form.lower().endswith(("ant", "ing")) else "VERB:Part"
    return "VERB:Inf" if "VerbForm=Inf" in word.feats else "VERB:Fin"


def _french_state(word: Word, upos: str) -> str:
    form = word.form.lower()
    if form in _FRENCH_CLITICS or form.startswith("-") or form.endswith(("-même", "-mêmes")):
        return "PART" if form in _PARTICLES["fr"] else "PRON"
    if upos == "NOUN":
        return "NOUN:Plur" if "Number=Plur" in word.feats and form.endswith(("s", "x")) else upos
    return _verb_state(word) if upos == "VERB" else upos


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


def _spanish_attributes(text: list[Word], states: list[str]) -> None:
    """As in French, a participle with a complement is a verb: *una carta escrita por él*, but *una hoja afilada*."""
    adjectives = {word.form for word in text if word.upos == "ADJ" and word.form.islower()}
    for at, word in enumerate(text[:-1]):
        form, tag = word.form.lower(), states[at].partition(":")[0]
        if form in _SPANISH and (form not in _SPANISH_HOMONYMS or tag not in ("NOUN", "VERB", "AUX", "CCONJ")):
            states[at] = _SPANISH[form]
        elif tag == "VERB" and word.lemma in ("ser", "estar", "haber"):
            states[at] = "AUX"
        elif tag == "AUX" and word.lemma not in ("ser", "estar", "haber", "poder", "deber"):
            states[at] = "VERB"
        elif tag == "ADJ" and "VerbForm=Part" in word.feats and text[at + 1].form in _SPANISH_OPENS_COMPLEMENT:
            states[at] = "VERB:VerbForm=Part"
        elif tag == "NOUN" and states[at - 1].startswith("NOUN") and word.form in adjectives:
            states[at] = states[at].replace("NOUN", "ADJ")
