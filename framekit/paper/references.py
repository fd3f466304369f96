"""BibTeX for the methods, corpora and dictionaries of a study."""

import re
from collections.abc import Mapping
from importlib.metadata import version
from urllib.parse import quote

from anyascii import anyascii

from framekit.table.cldf_writing import CATALOGUES
from framekit.table.typeset.latex import escaped

_METHODS: dict[str, tuple[str, dict[str, str]]] = {
    "ryzhova2018": (
        "misc",
        {
            "author": "Ryzhova, Daria",
            "title": "Automating research in lexical typology: methods and tools",
            "howpublished": "Summary of a PhD thesis. Moscow",
            "year": "2018",
        },
    ),
    "regier2013": (
        "article",
        {
            "author": "Regier, Terry and Khetarpal, Naveen and Majid, Asifa",
            "title": "Inferring semantic maps",
            "journal": "Linguistic Typology",
            "volume": "17",
            "pages": "89--105",
            "year": "2013",
        },
    ),
    "ganter1999": (
        "book",
        {
            "author": "Ganter, Bernhard and Wille, Rudolf",
            "title": "Formal Concept Analysis: Mathematical Foundations",
            "publisher": "Springer",
            "address": "Berlin",
            "year": "1999",
            "doi": "10.1007/978-3-642-59830-2",
        },
    ),
    "forkel2018": (
        "article",
        {
            "author": "Forkel, Robert and List, Johann-Mattis and Greenhill, Simon J. and others",
            "title": "Cross-Linguistic Data Formats, advancing data sharing and re-use in comparative linguistics",
            "journal": "Scientific Data",
            "volume": "5",
            "pages": "180205",
            "year": "2018",
            "doi": "10.1038/sdata.2018.205",
        },
    ),
    "glottolog": ("misc", CATALOGUES["Glottolog"]),
}


class References:
    """Gathers what a text cites. Each method returns the key to cite."""

    def __init__(self) -> None:
        self._entries: dict[str, tuple[str, dict[str, str]]] = {}

    def method(self, key: str) -> str:
        about = {"author": "{The framekit developers}", "title": "framekit: a toolkit for lexical typology"}
        software = "misc", about | {"note": f"Version {version('framekit')}"}
        kind, fields = software if key == "framekit" else _METHODS[key]
        self._entries[key] = kind, {**fields, "title": f"{{{fields['title']}}}"}
        return key

    def source(self, credit: Mapping[str, str]) -> str:
        """Add a corpus or a dictionary by its ``title``, and any of ``author``, ``edition``, ``publisher``, ``year``,
        ``url`` and ``note``."""
        authors = filter(None, (credit.get("author") or credit.get("publisher", "")).split("; "))
        notes = [f"Version {credit['edition']}" if "edition" in credit else "", credit.get("note", "")]
        fields = {
            "author": " and ".join(f"{{{escaped(name)}}}" for name in authors),
            "title": f"{{{escaped(credit['title'])}}}",
            "howpublished": escaped(credit.get("publisher", "") * ("author" in credit)),
            "year": escaped(credit.get("year", "")),
            "note": escaped(". ".join(filter(None, notes))),
            "url": quote(credit.get("url", ""), safe=":/?=&+%"),
        }
        stem = "-".join(re.findall("[a-z0-9]+", anyascii(credit["title"]).lower())[:4]) or "source"
        entry = "misc", {name: value for name, value in fields.items() if value} | {"key": stem}
        keys = (stem + f"-{at}" * (at > 1) for at in range(1, len(self._entries) + 3))
        key = next(key for key in keys if self._entries.get(key, entry) == entry and key not in (*_METHODS, "framekit"))
        self._entries[key] = entry
        return key

    def bibtex(self) -> str:
        lines = [r'@preamble{"\providecommand{\inscript}[2]{#2}"}', ""]
        for key, (kind, fields) in self._entries.items():
            shown = fields | ({"howpublished": rf"\url{{{fields['url']}}}"} if "url" in fields else {})
            lines += [f"@{kind}{{{key},", *(f"  {name} = {{{value}}}," for name, value in shown.items()), "}", ""]
        return "\n".join(lines)
