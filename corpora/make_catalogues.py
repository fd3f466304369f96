"""Derive the tables in framekit/data/catalogues. Their README.md names the sources.

python corpora/make_catalogues.py GLOTTOLOG/languages.csv CONCEPTICON/concepticon.csv WORLD-ATLAS/land-50m.json
"""

import csv
import json
import lzma
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import langcodes
import numpy as np
from babel import Locale

from framekit import files
from framekit.catalogues.shipped import FOLDER
from framekit.render.land import STEPS_A_DEGREE

# The code of a macrolanguage with one written standard means that standard, as it does in CLDR.
STANDARDS = {"ar": "arb", "az": "azj", "et": "ekk", "fa": "pes", "mg": "plt", "mn": "khk", "ms": "zsm", "ne": "npi"}
STANDARDS |= {"or": "ory", "sh": "hbs", "sw": "swh", "tl": "tgl", "uz": "uzn", "yi": "ydd", "zh": "cmn"}
# Glottolog files these as families, but their members are not related.
UNRELATED = {"arti1236", "book1242", "mixe1287", "pidg1258", "sign1238", "spee1234", "unat1236", "uncl1493"}


def languoids(path: str) -> Iterator[Sequence[str]]:
    rows = {row["ID"]: row for row in read(path)}
    short = {
        STANDARDS.get(code) or langcodes.Language.get(code, normalize=False).to_alpha3(): code
        for code in Locale("en").languages
        if len(code) == 2
    }
    yield "glottocode", "name", "level", "iso", "code", "family", "latitude", "longitude"
    for key, row in sorted(rows.items()):
        top, iso = row["Family_ID"] or key, row["ISO639P3code"]
        level = "retired" if top == "book1242" else row["Level"]
        place = (row[name] and f"{float(row[name]):.4f}".rstrip("0").rstrip(".") for name in ("Latitude", "Longitude"))
        yield key, row["Name"], level, iso, short.get(iso, ""), "" if top in UNRELATED else rows[top]["Name"], *place


def concepts(path: str) -> Iterator[Sequence[str]]:
    yield "id", "gloss", "category", "replacement", "definition"
    for row in read(path):
        if row["ID"] != "0":
            yield row["ID"], row["Name"], row["Ontological_Category"], row["Replacement_ID"], row["Description"]


def shores(path: str) -> Iterator[Sequence[str]]:
    """Yield the shores of a TopoJSON file, but for Antarctica and small lakes, as steps east and north."""
    topology = json.loads(files.read_text(path))
    scale, origin = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + origin for arc in topology["arcs"]]
    yield ("steps",)
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for at, ring in enumerate(polygon):
            points = np.concatenate([arcs[arc] if arc >= 0 else arcs[~arc][::-1] for arc in ring])
            points[:, 0] = np.unwrap(points[:, 0], period=360)
            kept = [point for point, _ in groupby((points * STEPS_A_DEGREE).round().astype(int).tolist())]
            if len(kept) > 3 and points[:, 1].max() > -60 and (not at or len(kept) > 100):
                yield (" ".join(map(str, np.diff([[0, 0], *kept], axis=0).ravel())),)


def read(path: str) -> list[dict[str, str]]:
    with files.open_text(path) as text:
        return list(csv.DictReader(text))


def write(name: str, rows: Iterable[Sequence[str]]) -> None:
    text = "".join("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
    (FOLDER / f"{name}.tsv.xz").write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    glottolog, concepticon, land = sys.argv[1:]
    write("glottolog", languoids(glottolog))
    write("concepticon", concepts(concepticon))
    write("land", shores(land))
