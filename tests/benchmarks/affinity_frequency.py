"""How far SemAff and its excess follow the frequency of a concept's words, on models of small corpora.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/affinity_frequency.py MODELS
"""

import os
import sys
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from framekit.affinity import align, measure_affinity, read_wordlist
from framekit.model.model import Model

DATA = Path(os.environ["FRAMEKIT_TEST_DATA"])
models = {code: Model(Path(sys.argv[1], code)) for code in ("en", "ru", "fr", "de")}
words = read_wordlist(DATA / "affinity/northeuralex")
for dictionaries in ("dictionaries/tei", "affinity/muse"):
    found = measure_affinity(align(models, [DATA / dictionaries], hold_out=words), words)
    frequency = [
        np.mean([np.log(m.frequency[m.index(f)]) for m, f, has in zip(models.values(), *row, strict=True) if has])
        for row in zip(found.forms, found.present, strict=True)
    ]
    semaff, excess = (spearmanr(scores, frequency)[0] for scores in (found.semaff, found.excess))
    unusual = np.mean([not one.low <= 0 <= one.high for one in found.matched])
    print(f"{dictionaries}: {found} onto {found.space.pivot}; mean excess {found.excess.mean():.3f}")
    print(f"    rho with frequency: SemAff {semaff:.2f}, excess {excess:.2f}; {unusual:.0%} of the intervals exclude 0")
