"""What the edits in a study's sheets mean, as decisions."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rapidfuzz.distance import Indel

from framekit.core.context import Context, spelt_id
from framekit.core.evidence import BASES, FROM_PEOPLE
from framekit.core.lexeme import Lexeme
from framekit.decisions.actions import Actions
from framekit.decisions.frames import WORDING, frame_id
from framekit.decisions.log import Decision
from framekit.errors import FramekitError
from framekit.table.context_columns import context_fields, pair_fields
from framekit.table.marks import read_mark, read_meaning
from framekit.table.sheets import Record
from framekit.table.stamps import Row
from framekit.text import commonest, fold, name_key
from framekit.translation.formats import is_own, row_choices

_OF_FRAME = ("cluster", "frame", "meaning", "definition", "concepticon")
_OF_CELL = ("language", "lexeme", "context", "answer", "basis", "family", "text", "field", *_OF_FRAME)
_OTHERS = ("speaker", "stated")
# Below this likeness a retyped word is another word, and inherits nothing.
_RESPELT = 0.7

Key = TypeVar("Key")


class Edit(NamedTuple):
    """A row as it is and as it was written, and the columns that a person changed. An added row was nothing."""

    row: Record
    was: Row
    changed: Sequence[str]

    def cells(self, *but: str) -> dict[str, str]:
        return {name: self.row[name] for name in self.changed if name not in but}


class Saved(NamedTuple):
    """All the rows of a saved sheet, those that were deleted from it, and the code of its language."""

    edits: list[Edit]
    deleted: list[Row]
    language: str


def shown_context(name: str, row: Row) -> Context:
    return Context(name, row.get("frame") or row.get("suggestion", ""), frame_id=row.get("frame_id", ""))


def questionnaire_id(row: Row) -> str:
    about = context_fields(Record({**row, "meaning": ""}.items(), path=None, line=0))
    return row.get("id") or spelt_id(about["predicate"], about["arguments"]) or row.get("text") or row.get("phrase", "")


def translation_id(row: Row) -> str:
    *_, choice = row_choices(row if isinstance(row, Record) else Record(row.items(), path=None, line=0))
    return choice.context.id if choice.context else ""


def in_questionnaire(saved: Saved, act: Actions) -> Iterator[Decision]:
    drafted = {questionnaire_id(edit.row): edit.row for edit in saved.edits if edit.was}
    edits = [_worded(edit, drafted) for edit in saved.edits]
    present = {questionnaire_id(edit.row) for edit in edits}
    for edit in edits:
        name = questionnaire_id(edit.row)
        # Another noun makes another context, in the same frame.
        new = not edit.was or name != questionnaire_id(edit.was)
        cells = edit.cells("id", *_OF_FRAME)
        if new and edit.changed:
            cells |= {"language": saved.language} | {one: edit.row[one] for one in WORDING if edit.row.get(one)}
            if edit.was and "text" not in edit.changed:
                cells |= {"text": "", "example": cells.get("example", "")}
            yield Decision("context", (name,), cells | {"use": "yes"})
            yield from act.move([name], _frame(edit.was)) if edit.was else ()
        elif cells:
            yield Decision("context", (name,), cells)
    replaced = (edit.was for edit in edits if edit.was and edit.changed)
    for name in sorted({questionnaire_id(row) for row in (*saved.deleted, *replaced)} - present):
        yield from act.discard(name)
    yield from _frames(edits, questionnaire_id, act)


def _worded(edit: Edit, drafted: Mapping[str, Row]) -> Edit:
    """``phrase`` is the wording too. An added row that has another's lemmas and its own wording goes by that."""
    row = Record(edit.row.items(), path=edit.row.path, line=edit.row.line)
    row["text"] = row.get("text") or row.get("phrase", "")
    if not (row["text"] or (row.get("predicate") and row.get("noun"))):
        raise FramekitError(
            "A context needs its wording, or both a predicate and a noun.", path=row.path, line=row.line
        )
    twin = drafted.get(questionnaire_id(row)) if not edit.was else None
    if twin and not row.get("id") and row["text"] not in ("", twin.get("text"), twin.get("phrase")):
        row["id"] = row["text"]
    return Edit(row, edit.was, ["text" if name == "phrase" else name for name in edit.changed])


def in_translation(saved: Saved, act: Actions) -> Iterator[Decision]:
    code = saved.language
    for edit in (edit for edit in saved.edits if edit.changed):
        *words, last = row_choices(edit.row)
        cells = edit.cells("id", "predicate", *_OF_FRAME) | ({"use": _word(last.use)} if "use" in edit.changed else {})
        if context := last.context:
            if not edit.was and context.id not in act.contexts:
                about = {"predicate": context.predicate, "noun": context.noun, "text": context.text, "use": "yes"}
                yield Decision("context", (context.id,), about)
            cells = {name: text for name, text in cells.items() if is_own(name) or not name.startswith("source_")}
            yield from act.noun(code, context.id, **cells) if cells else ()
            cells = {}
        else:
            words.append(last)
        old, forms = edit.was.get("predicate", ""), [word.word for word in words]
        if "predicate" in edit.changed:
            cells = {"use": _word(last.use)} | cells
            if old and old not in forms:
                alike = len(forms) == 1 and _is_respelt(old, forms[0])
                yield from act.of_lexeme(Lexeme(code, old), **{"lexeme": forms[0]} if alike else {"use": "no"})
        for form in forms if cells else ():
            yield from act.of_lexeme(Lexeme(code, form), **cells)
    for row in saved.deleted:
        if name := translation_id(row):
            yield from act.noun(code, name, use="no")
        else:
            yield from act.of_lexeme(Lexeme(code, row["predicate"]), use="no")
    yield from _frames([edit for edit in saved.edits if translation_id(edit.row)], translation_id, act)


def in_table(saved: Saved, act: Actions) -> Iterator[Decision]:
    edits = [edit for edit in saved.edits if edit.row["lexeme"] and edit.row["context"]]
    ids = {name_key(name): name for name in act.contexts}
    for row in (edit.row for edit in edits if edit.row["context"] not in act.contexts):
        row["context"] = ids.get(name_key(row["context"]), row["context"])
    for row in (
        edit.row for edit in saved.edits if edit.row["answer"] and not (edit.row["lexeme"] and edit.row["context"])
    ):
        raise FramekitError("This answer needs a lexeme and a context. Name them.", path=row.path, line=row.line)
    respelt = yield from _spellings(edits, act)
    lexemes = {_lexeme(edit.was) for edit in edits if edit.was}
    contexts = {edit.row["context"] for edit in saved.edits}
    for edit in (edit for edit in edits if edit.changed):
        if edit.was and (
            edit.row["context"] != edit.was["context"]
            or (_lexeme(edit.row) != _lexeme(edit.was) and _lexeme(edit.was) not in respelt)
        ):
            edit = Edit(edit.row, {}, edit.changed)
        lexeme, name = _lexeme(edit.was or edit.row), edit.row["context"]
        if not edit.was and lexeme not in lexemes:
            lexemes.add(lexeme)
            yield from act.accept(lexeme)
        if not edit.was and name not in act.contexts:
            about = pair_fields(name)
            about = (
                {"predicate": about["predicate"], "noun": about["arguments"][0].lemma}
                if about.keys() - {"text"}
                else about
            )
            yield Decision("context", (name,), about | {"use": "yes"})
        if "family" in edit.changed:
            yield Decision("language", (act.decisions.language_id(lexeme.language),), {"family": edit.row["family"]})
        if cells := {column: edit.row[column] for column in ("text", "field") if column in edit.changed}:
            yield Decision("context", (name,), cells)
        yield from _answer(edit, lexeme, act)
    for lexeme in dict.fromkeys(_lexeme(row) for row in saved.deleted if row["lexeme"]):
        if lexeme not in lexemes:
            yield from act.of_lexeme(lexeme, use="no" if saved.language else "never")
    for name in dict.fromkeys(row["context"] for row in saved.deleted if row["context"] not in contexts):
        yield from act.noun(saved.language, name, use="no") if saved.language else act.discard(name)
    for gone in saved.deleted:
        if gone["answer"] and _lexeme(gone) in lexemes and gone["context"] in contexts:
            yield from act.of_cell(_lexeme(gone), gone["context"], *_source(gone), use="no", answer=None)
    yield from _frames([edit for edit in saved.edits if edit.row["context"]], lambda row: row["context"], act)


def _answer(edit: Edit, lexeme: Lexeme, act: Actions) -> Iterator[Decision]:
    row, name = edit.row, edit.row["context"]
    text, basis = row["answer"], row.get("basis", "").lower()
    cells: dict[str, str | None] = dict(edit.cells(*_OF_CELL))
    source = _source(edit.was or row) if edit.was or row.get("source") else []
    # No person answers as a corpus, so such a row was pasted from an older sheet.
    pasted = edit.was and "basis" in edit.changed and basis in BASES and basis not in FROM_PEOPLE
    if pasted or (text in ("1?", "0?") and "answer" in edit.changed and basis == "guessed"):
        return
    if "answer" in edit.changed or "basis" in edit.changed:
        if not (mark := read_mark(text.rstrip("! ") or "?")):
            raise FramekitError(f"{text!r} is not an answer. Write 1, 0 or ?.", path=row.path, line=row.line)
        answer = "unknown" if mark.answer is None else _word(mark.answer)
        if "answer" not in edit.changed and text in ("1?", "0?"):
            answer = _word(text == "1?")
        was_decided = edit.was.get("basis") == "decided"
        if was_decided and (not text or (not basis and "answer" not in edit.changed)):
            cells["answer"] = None
        elif basis in _OTHERS and "basis" in edit.changed and row.get("source") != edit.was.get("source", ""):
            source, cells = [row["source"]], cells | {"answer": answer, "basis": basis, "use": None}
        elif (text or edit.was.get("answer")) and ("answer" in edit.changed or basis):
            # A speaker's answer that was typed over is no longer theirs.
            yield from act.of_cell(lexeme, name, *source, use="no") if source else ()
            remark = {"comment": mark.comment} if mark.comment and mark.answer is not None else {}
            source, cells = [], remark | cells | {"answer": answer}
    yield from act.of_cell(lexeme, name, *source, **cells) if cells else ()


def _spellings(edits: Sequence[Edit], act: Actions) -> Generator[Decision, None, set[Lexeme]]:
    """Respell what was retyped in all of its rows, or in some as nearly the same. Return those lexemes."""
    lexemes, languages = _grouped(edits, _lexeme), _grouped(edits, lambda row: row["language"])
    respelt, renamed = set(), set()

    def retyped(own: Sequence[Edit], column: str) -> str:
        typed = [edit.row[column] for edit in own if column in edit.changed and edit.row[column]]
        whole = all(edit.row[column] != edit.was[column] for edit in own)
        new = commonest(typed) if len(set(typed)) == 1 else ""
        known = any(edit.was.get(column) == new for edit in edits) if new else False
        return new if whole or (not known and _is_respelt(own[0].was[column], new)) else ""

    for language, own in languages.items():
        if name := retyped(own, "language"):
            renamed.add(language)
            yield from act.rename_language(language, name)
    for lexeme, own in lexemes.items():
        fields = {"lexeme": retyped(own, "lexeme"), "language": retyped(own, "language") * (lexeme[0] not in renamed)}
        if fields := {name: text for name, text in fields.items() if text}:
            yield from act.of_lexeme(lexeme, **fields)
        if fields or (lexeme.language in renamed and not any("lexeme" in edit.changed for edit in own)):
            respelt.add(lexeme)
    return respelt


def _frames(edits: Sequence[Edit], context: Callable[[Row], str], act: Actions) -> Iterator[Decision]:
    """A name given in all of a frame's rows, or in just one where all were empty, is the frame's. Others move rows."""
    renamed, names = set(), {}
    for frame, own in sorted(_grouped(edits, _frame).items()):
        own = [edit for edit in own if "cluster" not in edit.changed]
        typed = [edit.row for edit in own if "frame" in edit.changed and edit.row["frame"]]
        if frame and len({name_key(row["frame"]) for row in typed}) == 1:
            name, members = typed[0]["frame"], {context(edit.row) for edit in own}
            alone = sum(bool(edit.row["frame"]) for edit in own) == 1 and not any(edit.was.get("frame") for edit in own)
            elsewhere = any(name_key(name) == name_key(one.frame) for one in act.contexts.values())
            if members == set(map(context, typed)) or (alone and not elsewhere):
                renamed |= members
                names[frame] = name
    # A name that is given up here is free for another frame.
    given_up = {name_key(one.frame) for one in act.contexts.values() if frame_id(one) in names}
    act.frames = {key: frame for key, frame in act.frames.items() if key not in given_up}
    for frame, name in names.items():
        yield from act.rename(frame, name)
    clusters = {edit.was.get("cluster"): _frame(edit.was) for edit in reversed(edits) if edit.was.get("cluster")}
    above, homes = "", dict[str, str]()
    # A row that names a new cluster goes before the rows that only join it.
    for edit in sorted(edits, key=lambda edit: not ("cluster" in edit.changed and "frame" in edit.changed)):
        row, name, cluster = edit.row, context(edit.row), edit.row.get("cluster", "").removesuffix(".0")
        made: list[Decision] = []
        if "frame" in edit.changed and row["frame"] and name not in renamed:
            made = act.split([name], row["frame"])
        elif "cluster" in edit.changed and cluster in clusters:
            made = act.move([name], clusters[cluster])
        elif "cluster" in edit.changed and cluster:
            made = act.split([name], name.replace("_", ": ", 1) if cluster.isdecimal() else cluster)
        elif "frame" in edit.changed and not row["frame"]:
            made = [Decision("context", (name,), {"frame": None})]
        elif edit.changed and not edit.was and name not in act.contexts and above:
            made = act.move([name], above)
        yield from made
        above = (made and made[-1].fields["frame"]) or homes.get(name) or _frame(edit.was) or above
        homes[name] = above
        if made and "cluster" in edit.changed:
            clusters.setdefault(cluster, above)
        if "meaning" in edit.changed:
            meaning = read_meaning(row["meaning"], path=row.path, line=row.line)
            yield Decision("context", (name,), {"meaning": meaning})
        if cells := {column: row[column] for column in ("definition", "concepticon") if column in edit.changed}:
            # A moved row brings its old frame's definition along, and to wipe that there changes neither frame.
            yield from [Decision("frame", (above,), cells)] * (any(cells.values()) or not made)


def _grouped(edits: Sequence[Edit], key: Callable[[Row], Key]) -> dict[Key, list[Edit]]:
    groups = defaultdict(list)
    for edit in edits:
        if edit.was:
            groups[key(edit.was)].append(edit)
    return groups


def _frame(row: Row) -> str:
    return row.get("frame_id") or row.get("frame") or row.get("suggestion", "")


def _lexeme(row: Row) -> Lexeme:
    return Lexeme(row["language"], row["lexeme"])


def _source(row: Row) -> list[str]:
    return [row.get("source", "")] * (row.get("basis") in _OTHERS)


def _word(answer: bool) -> str:
    return "yes" if answer else "no"


def _is_respelt(old: str, new: str) -> bool:
    return fold(old) in fold(new).split("/") or Indel.normalized_similarity(fold(old), fold(new)) >= _RESPELT
