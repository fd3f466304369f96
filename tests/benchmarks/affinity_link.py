"""The common space as a source of translations, on 'sharp' in English, French and German.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/affinity_link.py MODELS
"""

import logging
import sys
from collections import Counter
from pathlib import Path

from translation import LANGUAGES, TEI, gold, sharp_questionnaire

from framekit.affinity import Neighbours, align
from framekit.model.model import Model
from framekit.text import fold
from framekit.translation import open_dictionaries, translate

logging.disable(logging.WARNING)
models = {code: Model(Path(sys.argv[1], code)) for code in ("ru", *LANGUAGES)}
dictionaries = open_dictionaries([TEI])
nouns = Counter()
for meaning in ("direct", "figurative"):
    questionnaire = sharp_questionnaire(meaning)
    # The space must not have seen the answers in the dictionaries.
    asked = {"ru": [word for context in questionnaire.contexts for word in (context.predicate, context.noun)]}
    space = align(models, dictionaries, pivot="ru", hold_out=asked)
    neighbours = Neighbours(space)
    for language in LANGUAGES:
        right, _ = gold(language, questionnaire)
        nouns["of"] += len(right)
        for name, sources in {
            "space": [neighbours],
            "both": [*dictionaries, neighbours],
            "dictionaries": dictionaries,
        }.items():
            translation = translate(questionnaire, language, sources, model=models[language])
            nouns[name] += sum(fold(c.word) in right.get(c.context.name, ()) for c in translation.nouns)
print("nouns right at first choice:", dict(nouns))
