"""Imports point down the list of parts only, and no modules import each other in a circle."""

import ast
from pathlib import Path

import networkx as nx

import framekit

ROOT = Path(framekit.__file__).parent
#: From the top. A part imports only from those after it.
ORDER = """
    __main__ cli workbench
    notebook paper study decisions render speakers affinity correlation maps typology filling translation
    questionnaire chat model lexicon.markers fetch space corpus table catalogues lexicon
    files core display widths progress memory strings errors marks text typography
""".split()  # noqa: SIM905


def imports():
    modules = {".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in ROOT.rglob("*.py")}
    modules = {name.removesuffix(".__init__"): path for name, path in modules.items()}
    for name, path in modules.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                targets = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{name} has a relative import"
                inner = [f"{node.module}.{alias.name}" for alias in node.names]
                targets = [one if one in modules else node.module for one in inner]
            else:
                continue
            yield from ((name, target) for target in targets if target in modules)


def test_imports_point_down():
    def rank(module):
        name = module.removeprefix("framekit.")
        return -1 if module == "framekit" else ORDER.index(name if name in ORDER else name.split(".")[0])

    assert [(module, target) for module, target in imports() if rank(target) < rank(module)] == []


def test_there_is_no_cycle():
    assert [part for part in nx.strongly_connected_components(nx.DiGraph(imports())) if len(part) > 1] == []


def test_the_core_reads_and_writes_nothing():
    assert [pair for pair in imports() if pair[0].startswith("framekit.core") and pair[1] == "framekit.files"] == []
    assert not [path for path in (ROOT / "core").glob("*.py") if "open(" in path.read_text("utf-8")]
