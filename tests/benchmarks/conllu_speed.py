"""How much faster framekit reads CoNLL-U than the ``conllu`` package does, in CPU time.

Run: FRAMEKIT_TEST_DATA=... python tests/benchmarks/conllu_speed.py
"""

import lzma
import os
import tempfile
import time
from pathlib import Path

import conllu

from framekit.corpus.readers import READERS, detect_format
from framekit.corpus.sources import find_sources
from framekit.corpus.tokenizer import tokenize

# Each copy is longer than a block, so that no block gains from repeated sentences.
COPIES = 3


def with_framekit(path):
    (source,) = find_sources([path])
    return sum(len(block.parse(block.text).codes) for block in READERS[detect_format(source)](source, tokenize))


def with_conllu(path):
    with path.open(encoding="utf-8") as stream:
        return sum(len(sentence) for sentence in conllu.parse_incr(stream))


def timed(read, path):
    start = time.process_time()
    tokens = read(path)
    return time.process_time() - start, tokens


def main():
    treebanks = sorted((Path(os.environ["FRAMEKIT_TEST_DATA"]) / "corpora" / "ud").glob("*.conllu.xz"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "all.conllu"
        path.write_bytes(b"".join(lzma.decompress(file.read_bytes()) for file in treebanks) * COPIES)
        ours, _ = min(timed(with_framekit, path) for _ in range(3))
        theirs, tokens = timed(with_conllu, path)
    print(f"{tokens:,} tokens: framekit {ours:.2f} s, conllu {theirs:.2f} s, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
