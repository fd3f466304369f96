"""Diagrams as Graphviz source, for those who want to lay them out themselves."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence


def dot_source(
    name: str,
    nodes: Iterable[tuple[str, Sequence[str], Mapping[str, str]]],
    edges: Iterable[tuple[str, str, Mapping[str, str]]],
    *,
    caption: str,
    levels: Sequence[Sequence[str]] = (),
) -> str:
    """Return an undirected graph of nodes (id, paragraphs, attributes) and edges. Each of ``levels`` shares a rank."""
    import graphviz

    boxes = {"shape": "box", "style": "rounded,filled", "fillcolor": "white", "fontname": "DejaVu Sans"}
    look = {"label": _text([caption], 110), "fontname": boxes["fontname"], "overlap": "false"}
    if levels:  # dozens of frames on one level fit a page only as a column
        look |= {"rankdir": "LR", "ranksep": "2", "nodesep": "0.08", "splines": "false"}
    graph = graphviz.Graph(name, graph_attr=look, node_attr=boxes)
    for node, paragraphs, attributes in nodes:
        graph.node(node, _text(paragraphs, 60 if levels else 28), **attributes)
    for source, target, attributes in edges:
        graph.edge(source, target, **attributes, **({"tailport": "e", "headport": "w"} if levels else {}))
    for level in levels:
        with graph.subgraph(graph_attr={"rank": "same"}) as same:
            for node in level:
                same.node(node)
    return graph.source


def _text(paragraphs: Sequence[str], width: int) -> str:
    import graphviz

    lines = (line for paragraph in paragraphs for line in textwrap.wrap(paragraph, width))
    # Graphviz reads backslashes, entities and <...> in labels.
    return graphviz.nohtml("\\n".join(graphviz.escape(line.replace("&", "&amp;")) for line in lines))
