"""Taggers' tags as Universal Dependencies' parts of speech and features."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

#: UPOS and FEATS.
Meaning = tuple[str, str]
#: What a tag means, or None for a tag of another set.
Tagset = Callable[[str], Meaning | None]

UNTAGGED = ("_", "_")
_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_OLD_UPOS = {"CONJ": "CCONJ", "PRT": "PART"}
_KNOWN_SHARE = 0.9


def _table(rows: Mapping[str, str]) -> dict[str, Meaning]:
    """Turn ``{"UPOS FEATS": "TAG TAG"}`` round."""
    meanings = ((*meaning.split(), "_") for meaning in rows)
    return {tag: (m[0], m[1]) for m, tags in zip(meanings, rows.values(), strict=True) for tag in tags.split()}


def format_features(features: Iterable[str]) -> str:
    """Join features such as ``Case=Nom`` into a FEATS column."""
    values: dict[str, list[str]] = {}
    for name, _, value in (feature.partition("=") for feature in sorted(set(features))):
        values.setdefault(name, []).append(value)
    return "|".join(f"{name}={','.join(several)}" for name, several in values.items()) or "_"


def universal(tag: str) -> Meaning | None:
    """A UPOS tag, perhaps with its features after a bar."""
    upos, _, feats = tag.partition("|")
    upos = _OLD_UPOS.get(upos, upos)
    return (upos, feats or "_") if upos in _UPOS.split() else None


# With TreeTagger's and Sketch Engine's additions.
penn = _table(
    {
        "NOUN Number=Sing": "NN NNZ",
        "NOUN Number=Plur": "NNS NNSZ",
        "PROPN": "NNP NNPS NP NPS NPZ NPSZ",
        "ADJ": "JJ JJR JJS",
        "ADV": "RB RBR RBS WRB",
        "VERB": "VBD VBP VBZ VVD VVP VVZ",
        "VERB VerbForm=Inf": "VB VV",
        "VERB VerbForm=Ger": "VBG VVG",
        "VERB VerbForm=Part": "VBN VVN",
        "AUX": "MD VH VHD VHG VHN VHP VHZ",
        "PRON": "PRP PP WP EX",
        "DET": "DT PDT WDT PRP$ PP$ PPZ WP$ WPZ",
        "ADP": "IN",
        "SCONJ": "IN/that",
        "CCONJ": "CC",
        "PART": "RP TO POS",
        "NUM": "CD CDZ",
        "INTJ": "UH",
        "X": "FW LS ADD AFX GW XX",
        "PUNCT": "SENT SYM HYPH NFP -LRB- -RRB-",
    }
).get

stts = _table(
    {
        "NOUN": "NN",
        "PROPN": "NE NNE",
        "ADJ": "ADJA",
        "ADJ Variant=Short": "ADJD",
        "ADV": "ADV PAV PROAV PWAV",
        "VERB": "VVFIN",
        "VERB Person=2": "VVIMP",
        "VERB VerbForm=Inf": "VVINF VVIZU",
        "VERB VerbForm=Part": "VVPP",
        "AUX": "VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP",
        "PRON": "PDS PIS PPER PPOSS PRELS PRF PWS",
        "DET": "ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT",
        "ADP": "APPR APPRART APPO APZR",
        "SCONJ": "KOUI KOUS KOKOM",
        "CCONJ": "KON",
        "PART": "PTKZU PTKNEG PTKVZ PTKANT PTKA",
        "NUM": "CARD",
        "INTJ": "ITJ",
        "X": "FM XY TRUNC",
    }
).get

french_treetagger = _table(
    {
        "NOUN": "NOM",
        "PROPN": "NAM",
        "ADJ": "ADJ",
        "ADV": "ADV",
        "VERB": "VER:cond VER:futu VER:impf VER:pres VER:simp VER:subi VER:subp",
        "VERB Person=2": "VER:impe",
        "VERB VerbForm=Inf": "VER:infi",
        "VERB VerbForm=Part": "VER:pper VER:ppre",
        "PRON": "PRO PRO:DEM PRO:IND PRO:PER PRO:POS PRO:REL",
        "DET": "DET:ART DET:POS",
        "ADP": "PRP PRP:det",
        "CCONJ": "KON",
        "NUM": "NUM",
        "INTJ": "INT",
        "X": "ABR",
        "PUNCT": "PUN PUN:cit SENT SYM",
    }
).get

_MULTEXT_TAG = re.compile(r"(?:N[cp]|V[maoc]|A[fgpso-]|[PDTRSCMQIYXZ])[-a-z0-9]*")
_MULTEXT_CLASSES = _table(
    {"PROPN": "Np", "NOUN": "N", "AUX": "Va Vc", "VERB": "V", "ADJ": "A Mo", "PRON": "P", "DET": "D T", "ADV": "R"}
    | {"ADP": "S", "CCONJ": "Cc", "SCONJ": "C", "NUM": "M", "PART": "Q", "INTJ": "I", "X": "X Y", "PUNCT": "Z"}
)
_GENDER = {"m": "Gender=Masc", "f": "Gender=Fem", "n": "Gender=Neut"}
_NUMBER = {"s": "Number=Sing", "p": "Number=Plur"}
_CASE = {"n": "Case=Nom", "g": "Case=Gen", "d": "Case=Dat", "a": "Case=Acc", "i": "Case=Ins", "l": "Case=Loc"}
_SHORT = {"s": "Variant=Short"}
_VERB_FORM = {"n": "VerbForm=Inf", "p": "VerbForm=Part", "g": "VerbForm=Conv", "m": "Person=2"}
_MULTEXT_PLACES = {
    "N": {2: _GENDER, 3: _NUMBER, 4: _CASE},
    "A": {3: _GENDER, 4: _NUMBER, 5: _CASE, 6: _SHORT},
    "P": {3: _GENDER, 4: _NUMBER, 5: _CASE},
}
_RUSSIAN_VERB = {2: _VERB_FORM, 4: {"1": "Person=1", "2": "Person=2"}, 5: _NUMBER, 6: _GENDER, 8: _SHORT, 10: _CASE}


def multext_east(tag: str) -> Meaning | None:
    """A positional tag such as ``Ncmsnn``. The places of a verb's features differ by language; Russian's are read."""
    if not _MULTEXT_TAG.fullmatch(tag):
        return ("PUNCT", "_") if tag == "SENT" else None
    upos, _ = _MULTEXT_CLASSES.get(tag[:2]) or _MULTEXT_CLASSES[tag[0]]
    places = _RUSSIAN_VERB if re.fullmatch("V.{6}[amp].[pe].?", tag) else _MULTEXT_PLACES.get(tag[0], {})
    features = (places[place].get(letter) for place, letter in enumerate(tag) if place in places)
    return "DET" if re.fullmatch("P.{5}a", tag) else upos, format_features(filter(None, features))


_RNC_CLASSES = _table(
    {"NOUN": "s", "ADJ": "a anum", "VERB": "v", "ADV": "adv praedic parenth", "PRON": "spro praedicpro"}
    | {"DET": "apro", "ADP": "pr", "SCONJ": "conj", "PART": "part advpro", "NUM": "num", "INTJ": "intj"}
    | {"X": "nonlex init com", "ADJ Variant=Short": "abrev acomp"}
    | {"VERB VerbForm=Conv": "vger", "VERB VerbForm=Part": "vpartcp"}
)
_RNC_NAMES = {"famn", "persn", "patrn", "zoon", "geo", "topon"}
_RNC_FEATURES = _table(
    {"Case=Nom": "nom voc", "Case=Gen": "gen gen2 adnum", "Case=Dat": "dat dat2", "Case=Acc": "acc acc2"}
    | {"Case=Ins": "ins", "Case=Loc": "loc loc2", "Number=Sing": "sg", "Number=Plur": "pl"}
    | {"Gender=Masc": "m", "Gender=Fem": "f", "Gender=Neut": "n", "Variant=Short": "brev comp comp2"}
    | {"VerbForm=Inf": "inf", "VerbForm=Part": "partcp", "VerbForm=Conv": "ger", "Subcat=Intr": "intr"}
    | {"Person=1": "1p", "Person=2": "2p imper"}
)


def russian_national_corpus(tag: str) -> Meaning | None:
    """A tag such as ``S,m,inan=sg,nom``, in either case."""
    head, *marks = re.split("[,= ()|]", tag.lower().replace("-", ""))
    if head not in _RNC_CLASSES:
        return None
    upos, implied = _RNC_CLASSES[head]
    features = [_RNC_FEATURES[mark][0] for mark in marks if mark in _RNC_FEATURES] + [implied] * (implied != "_")
    return "PROPN" if upos == "NOUN" and _RNC_NAMES.intersection(marks) else upos, format_features(features)


def _by_beginning(shape: str, rows: Mapping[str, str]) -> Tagset:
    """Return a tagset whose tags have this shape, and mean what their longest listed beginning does."""
    table, pattern = _table(rows), re.compile(shape)

    def meaning(tag: str) -> Meaning | None:
        ends = range(len(tag), 0, -1) if pattern.fullmatch(tag) else ()
        return next((table[tag[:end]] for end in ends if tag[:end] in table), None)

    return meaning


#: C5 of the British National Corpus, and C7.
claws = _by_beginning(
    r"[A-Z]{2}[A-Z0-9]{0,4}(?:-[A-Z0-9]{3})?",
    {"NOUN": "NN ND", "NOUN Number=Sing": "NN1", "NOUN Number=Plur": "NN2", "PROPN": "NP", "ADJ": "AJ JJ JK"}
    | {"ADV": "AV RR RG RL RT RA RE", "VERB": "VV", "VERB VerbForm=Inf": "VVI", "VERB VerbForm=Ger": "VVG"}
    | {"VERB VerbForm=Part": "VVN", "AUX": "VB VD VH VM", "PRON": "PN PP EX", "DET": "AT DT DP DA DB DD APP"}
    | {"ADP": "PR II IO IF IW", "CCONJ": "CJC CC", "SCONJ": "CJ CS", "PART": "AVP RP TO XX POS GE"}
    | {"NUM": "CRD ORD MC MD MF", "INTJ": "ITJ UH", "X": "UNC ZZ FO FU FW", "PUNCT": "PU"},
)
#: FreeLing's tags for Spanish, Catalan and Portuguese, such as ``NCMS000``.
eagles = _by_beginning(
    r"[NAVDP][A-Z0-9]{5,7}|SP\w{0,3}|R[GN]|C[CS]|F[a-z]{1,2}|Z[a-z]?|[WI]",
    {"NOUN": "NC", "PROPN": "NP", "ADJ": "AQ AO", "VERB": "VM", "VERB VerbForm=Inf": "VMN", "AUX": "VA VS"}
    | {"VERB VerbForm=Ger": "VMG", "VERB VerbForm=Part": "VMP", "DET": "D AP", "PRON": "P", "ADP": "SP", "ADV": "R"}
    | {"CCONJ": "CC", "SCONJ": "CS", "PUNCT": "F", "NUM": "Z W", "INTJ": "I"},
)
#: The positional tags of Czech corpora, such as ``NNIS1-----A----``.
prague = _by_beginning(
    r"[A-Z]\S{14,15}",
    {"NOUN": "N", "ADJ": "A", "PRON": "P", "NUM": "C", "VERB": "V", "VERB VerbForm=Inf": "Vf", "ADV": "D", "ADP": "R"}
    | {"CCONJ": "J^", "SCONJ": "J", "PART": "T", "INTJ": "I", "PUNCT": "Z", "X": "X B F S Q"},
)
#: The National Corpus of Polish: ``subst:sg:nom:m3``.
nkjp = _by_beginning(
    r"[a-z]\w+(?::[\w.]+)+|interp|qub|part|conj|comp|adv|pred",
    {"NOUN": "subst depr ger", "ADJ": "adj", "ADV": "adv", "VERB": "fin praet impt imps pred winien", "ADP": "prep"}
    | {"VERB VerbForm=Inf": "inf", "VERB VerbForm=Part": "pact ppas", "VERB VerbForm=Conv": "pcon pant", "NUM": "num"}
    | {"AUX": "bedzie aglt", "PRON": "ppron siebie", "CCONJ": "conj", "SCONJ": "comp", "PART": "qub part"}
    | {"PUNCT": "interp", "X": "brev"},
)


_SPELT_OUT = _table(
    {
        "NOUN": "n noun nom nomen sustantivo substantivo nombre сущ существительное",
        "PROPN": "npr nprop propn proper propre name собств",
        "ADJ": "adj adjective adjectif adjektiv adjetivo прил прилагательное",
        "VERB": "v vt vi vtr vitr vintr vd vst vblex verb verbe verbo гл глаг глагол",
        "ADV": "adv adverb adverbe adverbio нар нареч наречие",
        "AUX": "aux auxiliary cop copula",
        "PRON": "pr pro pron pronoun pers мест местоимение",
        "DET": "det dtm dem demonstrative art article указат",
        "ADP": "adp prep post postp pp preposition postposition предл послелог",
        "CCONJ": "conj conn coordconn conjunction союз",
        "PART": "prt part ptcl particle част частица",
        "NUM": "num numeral cardnum числ",
        "INTJ": "intj interj interjection межд",
    }
)


def spelt_out(label: str) -> str:
    """Return the UPOS of a linguist's own label, such as ``vt``, ``Stative verb`` or ``n N9``; or nothing."""
    found = [_SPELT_OUT[word][0] for word in re.findall(r"[^\W\d_]+", label.lower()) if word in _SPELT_OUT]
    return "PROPN" if "PROPN" in found else next(iter(found), "")


def unknown(tag: str) -> None:
    """The tagset that knows no tag."""


def recognise_tagset(tags: Iterable[str]) -> Tagset:
    """Return the tagset that knows nine in ten of the tags. Tags of punctuation, such as ``$.``, are not counted."""
    counts = {tag: count for tag, count in Counter(tags).items() if any(map(str.isalpha, tag))}
    tagsets: list[Tagset] = [universal, penn, stts, french_treetagger, multext_east, russian_national_corpus]
    tagsets += [claws, eagles, prague, nkjp]
    known = [sum(count for tag, count in counts.items() if tagset(tag)) for tagset in tagsets]
    return tagsets[known.index(max(known))] if max(known) >= _KNOWN_SHARE * sum(counts.values()) > 0 else unknown
