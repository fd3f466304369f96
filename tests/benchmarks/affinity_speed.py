"""The time to align and score one language against gensim and SciPy, and the memory for 35 languages (Linux).

    python tests/benchmarks/affinity_speed.py SCRATCH PYTHON_WITH_GENSIM

It writes two fastText files of 200,000 words by 300 into SCRATCH, which needs 10 GB. Times are CPU seconds.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np

WORDS, WIDTH, CONCEPTS = 200_000, 300, 1000
OTHERS = "de fr es it pt nl sv da no fi pl ru cs sk sl hr bg uk ro hu el tr he ar fa hi bn ta ja ko zh lt lv et".split()  # noqa: SIM905

PEER = """
import json, sys, time
import numpy as np
from gensim.models import KeyedVectors
from scipy.linalg import orthogonal_procrustes
pivot = np.load(sys.argv[1] + "/pivot.npy")
start = time.process_time()
vectors = KeyedVectors.load_word2vec_format(sys.argv[1] + "/de.vec")
orthogonal_procrustes(vectors[[f"w{n}" for n in range(1000, 6000)]], pivot)
print(json.dumps([time.process_time() - start, vectors["w199999"].tolist()]))
"""


def prepare(folder):
    random = np.random.default_rng(0)
    base = random.normal(size=(WORDS, WIDTH)).astype(np.float32)
    turned = (base + 3 * random.normal(size=base.shape)) @ np.linalg.qr(random.normal(size=(WIDTH, WIDTH)))[0]
    numerals = np.array([f"{n / 1e4:.4f}" for n in range(-9999, 10000)], object)
    for code, matrix in (("en", base), ("de", turned)):
        with (folder / f"{code}.vec").open("w") as file:
            file.write(f"{WORDS} {WIDTH}\n")
            for n, row in enumerate((600 * matrix / matrix.std()).astype(int)):
                file.write(f"w{n} {' '.join(numerals[row + 9999])}\n")
    np.save(folder / "pivot.npy", base[1000:6000])
    for code in OTHERS:
        for name, words in (("0-5000", range(6000)), ("5000-6500", range(6000, 7500))):
            (folder / f"{code}-en.{name}.txt").write_text(f"{code} en\n" + "".join(f"w{n} w{n}\n" for n in words))
        if code != "de":
            os.link(folder / "de.vec", folder / f"{code}.vec")


def run(folder, codes, first_concept=0):
    from framekit.affinity import WordList, align, measure_affinity

    start = time.process_time()
    concepts = range(first_concept, CONCEPTS)
    words = WordList.from_forms((code, f"c{n}", f"w{n}") for code in codes for n in concepts)
    space = align({code: folder / f"{code}.vec" for code in codes}, [folder], hold_out=words)
    measure_affinity(space, words).sdist()
    return time.process_time() - start


def own_memory(folder):
    """Print the peak of anonymous memory, which leaves out the pages of mapped files."""
    worker, peak = threading.Thread(target=run, args=(folder, ["en", *OTHERS])), 0
    worker.start()
    while worker.is_alive():
        peak = max(peak, int(Path("/proc/self/status").read_text().partition("RssAnon:")[2].split()[0]))
        time.sleep(0.01)
    print(f"{len(OTHERS) + 1} languages, conversion included: {peak / 1e6:.2f} GB of the process's own memory")


def main():
    folder = Path(sys.argv[1])
    os.environ["FRAMEKIT_CACHE"] = str(folder / "cache")
    if sys.argv[2] == "memory":
        return own_memory(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "pivot.npy").exists():
        prepare(folder)
    shutil.rmtree(folder / "cache", ignore_errors=True)
    peer, last = json.loads(subprocess.check_output([sys.argv[2], "-c", PEER, folder]))
    from framekit.affinity import alignment, measures  # noqa: F401  (neither side is timed on its imports)
    from framekit.affinity.vectors import open_vectors

    open_vectors(folder / "en.vec", "en")  # the peer too is given its pivot
    print(f"gensim and SciPy: {peer:.2f} s")
    for name, first_concept in (("first time", 0), ("again", 0), ("other concepts, so fitted and tested anew", 1)):
        seconds = run(folder, ["en", "de"], first_concept)
        print(f"{name}: {seconds:.2f} s, {peer / seconds:.1f} times as fast", flush=True)
    assert open_vectors(folder / "de.vec", "de").lookup(["w199999"])[0].tolist() == last
    subprocess.run([sys.executable, __file__, folder, "memory"], check=True)


if __name__ == "__main__":
    main()
