"""The pages that only show where a study stands, and what every page shows around its own work."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from framekit.decisions import Change
from framekit.decisions.frames import frame_id
from framekit.decisions.log import FRAMEKIT
from framekit.decisions.wording import in_words
from framekit.render.table_view import Grid, cells_in_words, overview_of
from framekit.study.folder import digest
from framekit.workbench.bench import Bench, State
from framekit.workbench.form import Form

_CHANGES_A_PAGE = 200


def around(state: State, change: Change | None) -> dict[str, Any]:
    history = state.decisions.history
    last = next((one for one in reversed(history) if one.number == state.decisions.last), None)
    said = _describer(state)
    return {"change": change, "done": change and said(change), "last": last, "last_done": last and said(last)}


def status(bench: Bench) -> dict[str, Any]:
    """Say what is being done, and how far the collecting of data has come."""
    runner, study = bench.runner, bench.study
    steps = sum(2 + bool(one.corpus) + one.is_source for one in study.languages)
    facts = {"version": bench.version(), "doing": "", "progress": None}
    if not runner.has_data:
        title, done = runner.working or ("Bringing the study up to date", 0)
        return facts | {"doing": f"{title}…", "progress": min(0.95, (done + 0.5) / (steps + 1))}
    return facts | {"doing": "Writing the report…" if runner.working else "Every change is saved"}


def live_map(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    return {
        "map": bench.pictures.map(state.now.table, bench.study, bench.lookup.models),
        "languages": _languages(state),
    }


def lattice(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    return {"picture": bench.pictures.lattice(state.now.table), "languages": _languages(state)}


def table(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    shown = state.now.table
    return {
        "grid": Grid(shown, {one.id: one.text for one in shown.contexts}),
        "overview": overview_of(shown),
        "cells": cells_in_words(shown),
    }


def history(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    own = [one for one in reversed(state.decisions.history) if one.decisions and one.by != FRAMEKIT]
    undone = state.decisions.undone
    undoings = {one.undoes: one.number for one in state.decisions.history if one.number not in undone}
    shown, said = own if form["all"] else own[:_CHANGES_A_PAGE], _describer(state)
    changes = [(one, said(one), one.number in undone and undoings.get(one.number)) for one in shown]
    return {"changes": changes, "more": len(own) - len(shown)}


def study(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    return settings(bench) | {"notes": list(dict.fromkeys(note for own in state.found.notes.values() for note in own))}


def settings(bench: Bench) -> dict[str, Any]:
    return {"text": (text := bench.text()), "was": digest(text)}


def _describer(state: State) -> Callable[[Change], str]:
    labels = {one.id: one.label for one in (*state.found.results.items, *state.contexts.values())}
    frames = {key[0]: said["name"] for key, said in state.decisions.about("frame").items() if "name" in said}
    frames |= {frame_id(one): one.frame for one in state.contexts.values()}
    return lambda change: in_words(change, state.decisions, labels, frames)


def _languages(state: State) -> dict[str, list[Any]]:
    languages = defaultdict(list)
    for lexeme in state.now.table.lexemes:
        languages[lexeme.language].append(lexeme)
    return languages
