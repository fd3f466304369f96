"""hyperhyper's counts, PPMI and exact SVD. Usage: hyperhyper_svd.py TEXT FOLDER"""

import sys

import hyperhyper

if __name__ == "__main__":
    corpus = hyperhyper.Corpus.from_file(sys.argv[1], no_below=5)
    bunch = hyperhyper.Bunch(sys.argv[2], corpus, force_overwrite=True)
    bunch.svd(
        dim=300, eig=0.5, cds=1, evaluate=False, pair_args={"window": 5, "dynamic_window": None, "subsample": None}
    )
