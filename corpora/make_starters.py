"""Make the starter models from the raw corpora.

Usage: python corpora/make_starters.py CORPORA WORK [LANGUAGE...]

CORPORA has the folders named below. In each, works.tsv gives every work's shard, first line, number of lines and
author. The full models are left in WORK.
"""

import csv
import lzma
import shutil
import sys
from pathlib import Path

from framekit.model.build import build_model
from framekit.model.starter import make_starter

STARTERS = Path(__file__).parents[1] / "framekit" / "data" / "starters"
FOLDERS = {"ru": ["ru"], "en": ["en"], "fr": ["fr", "fr-more"], "de": ["de", "de-more"], "es": ["es"]}
# These are under share-alike licences.
LEFT_OUT = ("morphoRuEval", "dingler")


def free_texts(folder: Path, work: Path) -> list[Path]:
    """Return a folder's shards. One that holds works to leave out is copied to ``work`` without them."""
    with (folder / "works.tsv").open(encoding="utf-8", newline="") as file:
        works = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    texts = []
    for shard in sorted({row["shard"] for row in works}):
        own = [row for row in works if row["shard"] == shard]
        kept = [row for row in own if not any(name in row["source"] for name in LEFT_OUT)]
        if kept == own:
            texts.append(folder / shard)
        elif kept:
            lines = lzma.decompress((folder / shard).read_bytes()).split(b"\n")
            spans = [(int(row["first_line"]) - 1, int(row["lines"])) for row in kept]
            texts.append(work / f"{folder.name}-{shard.removesuffix('.xz')}")
            texts[-1].write_bytes(b"".join(b"\n".join(lines[start : start + size]) + b"\n\n" for start, size in spans))
    return texts


def main(corpora: Path, work: Path, languages: list[str]) -> None:
    work.mkdir(parents=True, exist_ok=True)
    for language in languages or FOLDERS:
        texts = [text for name in FOLDERS[language] for text in free_texts(corpora / name, work)]
        model = build_model(texts, work / language, language=language)
        shutil.rmtree(STARTERS / language, ignore_errors=True)
        starter = make_starter(model, STARTERS / language)
        print(f"{language}: {starter.tokens:,} tokens, {sum(starter.manifest['files'].values()) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
