"""The Review page: one cell, and how many more bear on the map."""

import re
import threading
from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from framekit.core.evidence import FROM_CORPORA, Evidence
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.decisions import Change
from framekit.model.quoting import Quotation
from framekit.render.plain_words import look_of, voices
from framekit.workbench.bench import Bench, State
from framekit.workbench.form import Form
from framekit.workbench.ranking import NOT, Question, Queue, is_open, is_settled, rank

_AHEAD = 3
_MOVING_ON = ("answer", "refuse frame", "skip")

Cell = tuple[Lexeme, str]


def review(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    """Show the cell that the address names, or else the first in the queue. An answer moves on to that."""
    table, only = state.now.table, form["only"] if form["only"] in state.now.table.languages else ""
    # After an answer the last ranking serves, and the page asks again when it is on show.
    if not (ranked := bench.ranked) or (ranked[0] is not state and not form.hurried):
        found = bench.pictures.map(table, bench.study, bench.lookup.models).found
        through = bench.study.map.get("through_unknown", True)
        ranked = bench.ranked = state, rank(table, found, through_unknown=through)
    stale = ranked[0] is not state
    queue = [one for one in ranked[1] if not stale or _still_stands(state, one)]
    own = [one for one in queue if only in ("", one.lexeme.language)]
    waiting = [one for one in own if one[:2] not in bench.skipped]
    coming = [one for one in waiting if one.bearing != NOT or form["reach"]]
    # A corrected noun, or an answer that was refused, leaves the cell on show.
    cell = _undone(state, form) or (None if form.after in _MOVING_ON else _named(state, form))
    cell = cell or (coming[0][:2] if coming else None)
    options = {name: value for name, value in (("only", only), ("reach", form["reach"])) if value}
    values = {
        "stale": stale,
        "only": only,
        "options": options,
        "left": Counter(one.bearing for one in own),
        "skipped": sum(one.bearing != NOT or bool(form["reach"]) for one in own if one[:2] in bench.skipped),
        "by_language": Counter(one.lexeme.language for one in queue if one.bearing != NOT),
        "decided": sum(one.number not in state.decisions.undone and _is_answer(one) for one in state.decisions.history),
        "address": f"review?{urlencode(options | (_query(cell) if cell else {}))}",
        "lexeme": None,
    }
    if cell:
        ahead = [one[:2] for one in coming[: _AHEAD + 1] if one[:2] != cell]
        threading.Thread(target=lambda: [_quotations(bench, state, *one) for one in ahead], daemon=True).start()
        values |= _shown(bench, state, *cell, queue)
    return values


def sentences(bench: Bench, state: State, form: Form) -> dict[str, Any]:
    cell = _named(state, form)
    return _quoted(state, *cell, _quotations(bench, state, *cell)) if cell else {"quotations": []}


def _shown(bench: Bench, state: State, lexeme: Lexeme, name: str, queue: Queue) -> dict[str, Any]:
    table, context = state.now.table, state.contexts[name]
    mates = [one for one in table.contexts if one.frame == context.frame]
    question = next((one for one in queue if one.lexeme == lexeme and one.context in {c.id for c in mates}), None)
    code, choice = state.decisions.language_id(lexeme.language), state.choice(lexeme.language, name)
    said = table.evidence(lexeme, name)
    known = bench.lookup.quoted(code, lexeme.form, choice.participants if choice else ())
    return {
        "lexeme": lexeme,
        "code": code,
        "context": context,
        "choice": choice,
        "look": look_of(table.cell(lexeme, name)),
        "voices": voices([*said, *_overruled(state, lexeme, name, said)]),
        "is_decided": any(one.basis == "decided" for one in said),
        "question": question,
        "mates": [
            (one, state.choice(lexeme.language, one.id), look_of(table.cell(lexeme, one.id)), _query((lexeme, one.id)))
            for one in mates
        ],
        "open_mates": sum(one.id == name or is_open(table.evidence(lexeme, one.id)) for one in mates),
        "query": urlencode(_query((lexeme, name))),
        "is_quoted": known is not None,
        "has_sentences": bench.lookup.has_sentences(code),
    } | _quoted(state, lexeme, name, known or [])


def _overruled(state: State, lexeme: Lexeme, name: str, said: Sequence[Evidence]) -> list[Evidence]:
    """Return what the corpus said before the linguist's answer took its place."""
    if all(one.basis != "decided" for one in said):
        return []
    ids, found = set(state.decisions.lexeme_ids(lexeme)), state.found.results.table
    own = (one for one in found.lexemes if (Language.of(one.language).code, one.form) in ids)
    cells = (cell for one in own for cell in found.evidence(one, name))
    return [cell for cell in cells if cell not in said and cell.basis in (*FROM_CORPORA, "guessed", "chat")]


def _quotations(bench: Bench, state: State, lexeme: Lexeme, name: str) -> list[Quotation]:
    code, choice = state.decisions.language_id(lexeme.language), state.choice(lexeme.language, name)
    return bench.lookup.sentences(code, lexeme.form, choice.participants if choice else ())


def _quoted(state: State, lexeme: Lexeme, name: str, found: list[Quotation]) -> dict[str, Any]:
    """Cut each sentence into pieces, of which every second is one of the phrase's words."""
    said = state.now.table.evidence(lexeme, name)
    given = {one.example: Quotation(one.example, (), one.source) for one in said if one.example}
    quotations = []
    for text, words, source in found or given.values():
        pattern = rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)"
        quotations.append((re.split(pattern, text) if words and all(words) else [text], source))
    return {"quotations": quotations, "code": state.decisions.language_id(lexeme.language)}


def _is_answer(change: Change) -> bool:
    return any(one.about == "cell" and one.fields.get("answer") for one in change.decisions)


def _still_stands(state: State, question: Question) -> bool:
    table, (lexeme, name) = state.now.table, question[:2]
    if lexeme not in table.rows or name not in state.contexts or not is_open(table.evidence(lexeme, name)):
        return False
    own = state.frames[state.contexts[name].frame]
    return question.bearing == NOT or not is_settled([table.evidence(lexeme, one) for one in own])


def _named(state: State, form: Form) -> Cell | None:
    lexeme = Lexeme(form["language"], form["word"])
    return (lexeme, form["context"]) if lexeme in state.now.table.rows and form["context"] in state.contexts else None


def _undone(state: State, form: Form) -> Cell | None:
    """Return the cell whose answer has just been taken back."""
    undone = (one for one in state.decisions.history if form.change and one.number == form.change.undoes)
    for code, word, name, *_ in (key for change in undone for about, key, _ in change.decisions if about == "cell"):
        lexeme = Lexeme(state.languages.get(code, ""), state.decisions.of("lexeme", code, word).get("lexeme", word))
        if lexeme in state.now.table.rows and name in state.contexts:
            return lexeme, name
    return None


def _query(cell: Cell) -> dict[str, str]:
    return {"language": cell[0].language, "word": cell[0].form, "context": cell[1]}
