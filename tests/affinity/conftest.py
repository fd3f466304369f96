"""A small world: six languages whose vectors are rotations of one space, with planted noise."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import ortho_group

from framekit.affinity import align, read_wordlist
from framekit.space.formats import write_vectors
from framekit.space.labels import Labels
from framekit.space.space import Space

LANGUAGES = ("en", "de", "nl", "fr", "es", "ru")
FAMILY = {"en": 0, "de": 0, "nl": 0, "fr": 1, "es": 1, "ru": 2}
KIN = ("daughter", "son", "sister", "brother", "mother", "father")
WORDS, WIDTH, CONCEPTS = 500, 16, 40


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """Word n of each language is ``en7``, ``de7``... The first 40 are the concepts, each noisier than the last."""
    folder, random = tmp_path_factory.mktemp("мир world"), np.random.default_rng(0)
    base = random.normal(size=(WORDS, WIDTH))
    drift = random.normal(size=(3, CONCEPTS, WIDTH))
    spaces, rotations = {}, {}
    (folder / "pairs").mkdir()
    for code in LANGUAGES:
        own = base.copy()
        own[:CONCEPTS] += np.linspace(0, 1, CONCEPTS)[:, None] * (
            drift[FAMILY[code]] + random.normal(size=drift[0].shape)
        )
        rotations[code] = ortho_group.rvs(WIDTH, random_state=random)
        spaces[code] = Space(Labels(f"{code}{n}" for n in range(WORDS)), (own @ rotations[code]).astype(np.float32))
        write_vectors(spaces[code], folder / f"{code}.vec")
        if code != "en":
            (folder / "pairs" / f"{code}-en.txt").write_text("".join(f"{code}{n} en{n}\n" for n in range(WORDS)))
    rows = [["concept", "pos", "domain", *LANGUAGES]]
    for n in range(CONCEPTS):
        name = KIN[n] if n < len(KIN) else f"c{n}"
        rows.append([name, "NV"[n % 2], "steady" if n < 20 else "=$loose$", *(f"{code}{n}" for code in LANGUAGES)])
    (folder / "list.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    (folder / "tree.nwk").write_text("(((English,(German,Dutch)),(French,Spanish)),Russian);")
    (folder / "places.csv").write_text("language,lat,lon\nen,52,0\nde,51,10\nnl,52,5\nfr,48,2\nes,40,-4\nru,56,38\n")
    (folder / "climate.csv").write_text(
        "language,t,rain\nen,9,800\nde,8,700\nnl,10,790\nfr,11,640\nes,15,420\nru,5,690\n"
    )
    wordlist = read_wordlist(folder / "list.tsv")
    files = {code: folder / f"{code}.vec" for code in LANGUAGES}
    return SimpleNamespace(folder=folder, spaces=spaces, rotations=rotations, files=files, wordlist=wordlist)


@pytest.fixture(scope="session")
def plain(world):
    return align(world.files, [world.folder / "pairs"], hold_out=world.wordlist, preset="paper")
