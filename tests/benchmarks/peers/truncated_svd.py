"""PPMI and scikit-learn's float32 TruncatedSVD of the counts that quanteda.R saved. Usage: truncated_svd.py FOLDER"""

import sys
from pathlib import Path

import numpy as np
from scipy.sparse import csc_array
from sklearn.decomposition import TruncatedSVD


def weighted_counts(folder):
    rows, starts, values = (np.fromfile(folder / name, kind) for name, kind in (("i", "i4"), ("p", "i4"), ("x", "f8")))
    counts = csc_array((values, rows, starts)).tocoo()
    ratio = counts.data * values.sum() / counts.sum(axis=1)[counts.row] / counts.sum(axis=0)[counts.col]
    counts.data = np.log(np.maximum(ratio, 1)).astype(np.float32)
    weighted = counts.tocsr()
    weighted.eliminate_zeros()
    return weighted


if __name__ == "__main__":
    svd = TruncatedSVD(300, random_state=0)
    scaled = svd.fit_transform(weighted_counts(Path(sys.argv[1])))
    np.save(Path(sys.argv[1], "vectors.npy"), scaled / np.sqrt(svd.singular_values_))
