"""Precision and recall of the pairs that framekit finds in the words of UD treebanks, against their annotation.

Obliques, particles and reflexives are sought in the sentences' raw text, with framekit's own tokeniser.

Usage: python tests/benchmarks/tagging.py LANGUAGE FILE.conllu...
"""

import sys

import conllu
import numpy as np

from framekit.corpus.annotate import annotate
from framekit.corpus.languages import get_language
from framekit.corpus.participants import find_roles
from framekit.corpus.relations import find_pairs
from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokens import Tokens
from framekit.corpus.verb_parts import find_particles, find_reflexives
from framekit.files import read_text
from framekit.text import clean

GOLD_LINKS = {"amod": ("modifier", "ADJ"), "nsubj": ("subject", "VERB"), "obj": ("object", "VERB")}
GOLD_LINKS["nsubj:pass"] = ("patient", "VERB")


def read_gold(paths):
    """Return the forms, and for each kind of pair the positions of its predicates and nouns."""
    forms, gold = [SENTENCE_MARK], {kind: set() for kind in ("adjacent", "modifier", "subject", "object", "patient")}
    for sentence in (sentence for path in paths for sentence in conllu.parse(read_text(path))):
        words = [word for word in sentence if isinstance(word["id"], int)]
        for place, word in enumerate(words):
            here, head = len(forms) + place, len(forms) + word["head"] - 1
            if place and word["upos"] == "NOUN" and words[place - 1]["upos"] == "ADJ":
                gold["adjacent"].add((here - 1, here))
            if word["deprel"] in GOLD_LINKS:
                relation, upos = GOLD_LINKS[word["deprel"]]
                predicate, noun = (here, head) if relation == "modifier" else (head, here)
                if (words[predicate - len(forms)]["upos"], words[noun - len(forms)]["upos"]) == (upos, "NOUN"):
                    gold[relation].add((predicate, noun))
        forms += [clean(word["form"]) for word in words] + [SENTENCE_MARK]
    return forms, gold


def find(code, forms):
    text = annotate(Tokens.encode(forms[1:-1]), get_language(code)).text
    pairs = {"modifier": find_pairs(text, "modifier", np.arange(len(forms))), **find_roles(text)}
    found = {kind: set(zip(*own[:2], strict=True)) for kind, own in pairs.items()}
    # The head of a compound stands further off than the noun that the tags put next to the adjective.
    found["adjacent"] = {
        (adjective, adjective + 1)
        for adjective, noun in found["modifier"]
        if noun > adjective and len(set(text.tag(np.arange(adjective + 1, noun + 1)))) == 1
    }
    return found


def score(code, paths):
    """Return precision and recall for each kind of pair. "lettered" is "adjacent" without ordinals in figures."""
    forms, gold = read_gold(paths)
    found = find(code, forms)
    # A passive's subject is kept as an object, and counts neither for nor against.
    found["object"] -= gold.pop("patient")
    for pairs in (gold, found):
        pairs["lettered"] = {pair for pair in pairs["adjacent"] if forms[pair[0]][0].isalpha()}
    return {
        kind: (len(found[kind] & pairs) / len(found[kind]), len(found[kind] & pairs) / len(pairs))
        for kind, pairs in gold.items()
    }


def gold_kind(word, words, syntax):
    """Say what a verb's dependent is. Treebanks differ on listed particles such as "away", so adverbs count too."""
    relation, form = word["deprel"].partition(":")[0], word["form"].lower().replace("’", "'")
    if word["upos"] == "NOUN":
        return "oblique" if relation in ("obl", "iobj") else None
    if word["deprel"] == "compound:prt" or (
        relation == "advmod" and form in syntax.particles.split() and word["id"] > word["head"]
    ):
        return "particle"
    marked = any(other["head"] == word["id"] and other["deprel"] == "case" for other in words)
    reflexive = form in syntax.reflexives.split() or "Reflex" in (word["feats"] or {}) or word["deprel"] == "expl:pv"
    return "reflexive" if reflexive and syntax.reflexives and word["upos"] == "PRON" and not marked else None


def read_raw(paths, syntax):
    """Return the text, the token of each of its letters, and for each kind the pairs of a verb's token and another."""
    text, token_of, gold = [], [], {"oblique": set(), "particle": set(), "reflexive": set()}
    for sentence in (sentence for path in paths for sentence in conllu.parse(read_text(path))):
        words, places = [word for word in sentence if isinstance(word["id"], int)], {}
        for word in sentence:
            first, sign, last = word["id"] if isinstance(word["id"], tuple) else (word["id"], "-", word["id"])
            if sign == "-" and first not in places:
                places |= dict.fromkeys(range(first, last + 1), len(text))
                token_of += [len(text)] * len(clean(word["form"]).replace(" ", ""))
                text.append(clean(word["form"]) + ("" if (word["misc"] or {}).get("SpaceAfter") == "No" else " "))
        text.append("\n\n")
        for word in words:
            if word["head"] and words[word["head"] - 1]["upos"] == "VERB" and (kind := gold_kind(word, words, syntax)):
                gold[kind].add((places[word["head"]], places[word["id"]]))
    return "".join(text), np.array(token_of), gold


def ends_of(forms, letters):
    """Return where each form ends among the letters. The tokeniser drops some marks, and respells some words."""
    ends = [0]
    for form in forms:
        size = len(form) * (form != SENTENCE_MARK)
        ends.append(max(letters.find(form, ends[-1], ends[-1] + size + 30), ends[-1]) + size)
    assert len(letters) - 30 <= ends[-1] <= len(letters)
    return np.array(ends[1:])


def find_raw(language, raw, token_of):
    annotation = annotate(raw, language)
    text, token = annotation.text, token_of[ends_of(annotation.forms, "".join(raw.split())) - 1]
    found = {
        "oblique": find_roles(text)["oblique"][:2],
        "particle": find_particles(text),
        "reflexive": find_reflexives(text),
    }
    return {kind: set(zip(token[verbs], token[others], strict=True)) for kind, (verbs, others) in found.items()}


def score_raw(code, paths):
    """Return precision and recall for verbs' obliques, particles and reflexives, where the language has them."""
    language = get_language(code)
    raw, token_of, gold = read_raw(paths, language.syntax)
    found = find_raw(language, raw, token_of)
    return {
        kind: (len(found[kind] & pairs) / len(found[kind]), len(found[kind] & pairs) / len(pairs))
        for kind, pairs in gold.items()
        if pairs and found[kind]
    }


if __name__ == "__main__":
    code, *paths = sys.argv[1:]
    for kind, (precision, recall) in (score(code, paths) | score_raw(code, paths)).items():
        print(f"{kind:9} precision {precision:.3f} recall {recall:.3f}")
