"""Phylogenetic distance from a Newick or NEXUS tree."""

import re
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import fsum
from pathlib import Path

import newick
import numpy as np
from commonnexus import Nexus

from framekit.affinity.columns import named_records
from framekit.affinity.statistics import Floats
from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.text import fold
from framekit.translation.sources.limits import whole_text


def tree_distances(
    path: StrPath, languages: Mapping[str, Sequence[str]], *, taxa: StrPath | None = None, branch_lengths: bool = False
) -> Floats:
    """Return the steps, or the length, of the path between each two languages, given by code with their other names.

    A node is a language's if its label has one of these, or if a row of ``taxa`` (by default a taxa.csv beside the
    tree) has both. A language that is not in the tree gets NaN.
    """
    nodes: dict[str, newick.Node] = {}
    for node in _read_tree(path).walk():
        label = node.unquoted_name or ""
        # Glottolog's labels look like: Russian [russ1263][rus]-l-
        for name in filter(None, map(_key, [label, *re.split(r"[][{}]", label)])):
            nodes.setdefault(name, node)
    beside = Path(path).with_name("taxa.csv")
    listed = _read_taxa(taxa or beside) if taxa or beside.exists() else {}
    coded = {language_code(name): name for name in reversed(nodes)}
    lineages = {}
    for at, (code, names) in enumerate(languages.items()):
        keys = [code, *map(_key, names)]
        labels = [*(taxon for key in keys for taxon in listed.get(key, ())), *keys, coded.get(code, "")]
        if node := next(filter(None, map(nodes.get, labels)), None):
            lineages[at] = _lineage(node, branch_lengths)
    distances = np.full((len(languages),) * 2, np.nan)
    distances[list(lineages), list(lineages)] = 0
    for (one, up), (other, down) in combinations(lineages.items(), 2):
        distances[one, other] = distances[other, one] = fsum(map((up | down).__getitem__, up.keys() ^ down))
    if len(lineages) < 2:
        raise FramekitError(
            f"The tree's labels ({', '.join(list(nodes)[:5])}…) name none or one of the languages. "
            "Give --taxa a table with the columns taxon and language.",
            path=path,
        )
    if branch_lengths and not np.nanmax(distances):
        raise FramekitError("The tree has no branch lengths. Leave out --branch-lengths.", path=path)
    return distances


def _read_tree(path: StrPath) -> newick.Node:
    text = whole_text(path).strip()
    try:
        if text[:6].upper() == "#NEXUS":
            block = Nexus(text).TREES
            count = len(block.trees)
            with warnings.catch_warnings(action="ignore"):
                tree = block.translate(block.trees[0])
        else:
            trees = newick.loads(text)
            count, tree = len(trees), trees[0] if trees else newick.Node()
        if not tree.descendants:
            raise ValueError("it has no branches")
        if not all(np.isfinite(node.length) for node in tree.walk()):
            raise ValueError("a branch length is not a number")
    except Exception as error:  # the parsers let through whatever malformed text raises
        raise FramekitError(f"This is no Newick or NEXUS tree that can be read ({error}).", path=path) from error
    if count > 1:
        log.warning(f"{path}: using the first of {count} trees.")
    return tree


def _read_taxa(path: StrPath) -> dict[str, list[str]]:
    """Return the taxa that share a row with each name or code."""
    taxa = defaultdict(list)
    for record in named_records(path):
        column = next((name for name in record if "taxon" in name), None)
        if column is None:
            raise FramekitError("The table needs a column taxon, and one with the language or glottocode.", path=path)
        for name in filter(None, record.values()):
            for key in {_key(name), language_code(name)}:
                taxa[key].append(_key(record[column]))
    return taxa


def _key(label: str) -> str:
    return fold(label.replace("_", " "))


def _lineage(node: newick.Node, branch_lengths: bool) -> dict[int, float]:
    """Return the length of each branch from a node up to the root."""
    branches = {}
    while node.ancestor:
        branches[id(node)] = node.length if branch_lengths else 1.0
        node = node.ancestor
    return branches
