"""A study's report: one HTML page that needs no other file and no network."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from framekit.core.table import Table
from framekit.questionnaire import Questionnaire
from framekit.render.pages import render
from framekit.render.table_view import Grid, cells_in_words, overview_of
from framekit.typology.distinctions import MAX_CONTEXTS, review_frames


class Part(NamedTuple):
    """A step's findings and files, or the ``obstacle`` that kept it from being done."""

    title: str
    facts: Mapping[str, Any]
    obstacle: str
    files: Mapping[str, Path]


class Sources(NamedTuple):
    language: str
    words: Sequence[str]
    corpus: str
    dictionaries: Sequence[str]


@dataclass(frozen=True)
class Report:
    """``parts`` go by the names of the study's steps, ``notes`` have titles, and ``settings`` is the study file."""

    field: str
    about: str
    questionnaire: Questionnaire
    table: Table
    parts: Mapping[str, Part]
    notes: Sequence[tuple[str, str]]
    sources: Sequence[Sources]
    settings: str


def report_html(report: Report) -> str:
    asked = defaultdict(list)
    frames = {context.id: context.frame for context in report.table.contexts}
    for context in report.questionnaire.contexts:
        asked[frames.get(context.id, context.frame)].append(context)
    return render(
        "report.html",
        report=report,
        parts=report.parts,
        grid=Grid(report.table, {one.id: one.phrase for one in report.questionnaire.contexts}),
        overview=overview_of(report.table),
        asked=asked,
        review=review_frames(report.table) if report.table.rows and len(frames) <= MAX_CONTEXTS else None,
        works={cell.example: cell.work for _, _, cell in report.table.cells() if cell.work},
        frames=report.table.frames,
        cells=cells_in_words(report.table),
        version=version("framekit"),
    )
