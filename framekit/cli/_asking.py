"""Asking at a terminal which language an ambiguous name means."""

import sys
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from framekit.catalogues.glottolog import Languoid


def ask_about_languages() -> None:
    """Until the command ends, put each ambiguous name to the user once, if there is a user to ask."""
    from framekit.catalogues.languages import asking

    if _at_terminal():
        click.get_current_context().with_resource(asking(cache(_choose)))


def _at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _choose(name: str, candidates: Sequence["Languoid"]) -> "Languoid | None":
    click.echo(f"Which language is {name}?", err=True)
    for number, one in enumerate(["none of these", *candidates]):
        click.echo(f"{number:4}  {one}", err=True)
    if not (chosen := click.prompt("Number", 0, type=click.IntRange(0, len(candidates)), err=True)):
        return None
    entry = candidates[chosen - 1]
    click.echo(f"To keep this answer, put {entry.glottocode} in a column 'glottocode' of the table.", err=True)
    return entry
