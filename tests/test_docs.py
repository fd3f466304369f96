"""The examples in the docs and in docstrings are run as they stand."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import click
import pytest

import framekit
from framekit.cli import main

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
def test_links_and_options_exist(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for name, rest in re.findall(r"(?:^|`|\$ )framekit ([a-z]+) ([^`\n#|]*)", text.replace("\\\n", ""), re.MULTILINE):
        if options := set(re.findall(r"(?<!\S)--[a-z][a-z-]*", rest)):
            command = main.get_command(None, name)
            parts = command.commands.values() if isinstance(command, click.Group) else [command]
            known = {flag for part in parts for option in part.params for flag in option.opts + option.secondary_opts}
            assert options <= known, f"{name} {rest}"


def test_the_api_page_lists_every_public_name():
    listed = set(re.findall(r"`(\w+)`", (ROOT / "docs/api.md").read_text("utf-8")))
    assert [name for name in framekit.__all__ if name not in listed or not getattr(framekit, name).__doc__] == []
