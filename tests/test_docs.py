"""The examples in the docs and in docstrings are run as they stand."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import framekit

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page_examples(page):
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(test).failed


def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(framekit.__path__, "framekit.")]
    results = {name: doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in names}
    assert [name for name, result in results.items() if result.failed] == []
    assert sum(result.attempted for result in results.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_options_exist(page, cli):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for name, rest in re.findall(
        r"(?:^|`|\$ )framekit ([a-z]+) ([^`\n#|]*-[^`\n#|]*)", text.replace("\\\n", ""), re.MULTILINE
    ):
        if options := set(re.findall(r"(?<!\S)--[a-z][a-z-]*", rest)):
            assert options <= set(re.findall(r"--[a-z][a-z-]*", cli(name, "--help").stdout)), f"{name} {rest}"
