"""Precision and recall of the pairs that framekit finds in the words of UD treebanks, against their annotation.

Usage: python tests/benchmarks/tagging.py LANGUAGE FILE.conllu...
"""

import sys

import conllu
import numpy as np

from framekit.corpus.annotate import annotate
from framekit.corpus.languages import get_language
from framekit.corpus.relations import find_pairs
from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokens import Tokens
from framekit.files import read_text
from framekit.text import clean

GOLD_LINKS = {"amod": ("modifier", "ADJ"), "nsubj": ("subject", "VERB"), "obj": ("object", "VERB")}


def read_gold(paths):
    """Return the forms, and for each kind of pair the positions of its predicates and nouns."""
    forms, gold = [SENTENCE_MARK], {"adjacent": set(), "modifier": set(), "subject": set(), "object": set()}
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
    found = {
        relation: set(zip(*find_pairs(text, relation, np.arange(len(forms))), strict=True))
        for relation in ("modifier", "subject", "object")
    }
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
    for pairs in (gold, found):
        pairs["lettered"] = {pair for pair in pairs["adjacent"] if forms[pair[0]][0].isalpha()}
    return {
        kind: (len(found[kind] & pairs) / len(found[kind]), len(found[kind] & pairs) / len(pairs))
        for kind, pairs in gold.items()
    }


if __name__ == "__main__":
    for kind, (precision, recall) in score(sys.argv[1], sys.argv[2:]).items():
        print(f"{kind:9} precision {precision:.3f} recall {recall:.3f}")
