"""Speakers' files as one table, and merged into a study's."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from framekit.core.evidence import NO, Evidence
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.core.merge import merge_tables
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.files import StrPath, takes_encoding
from framekit.progress import log
from framekit.speakers.inbox import read_inbox
from framekit.speakers.matching import Matcher, by_wording, keep_apart
from framekit.speakers.people import sign
from framekit.text import first_few, fold


@takes_encoding
def read_answers(
    paths: StrPath | Iterable[StrPath],
    *,
    table: Table | None = None,
    language: str | None = None,
    new_contexts: bool = True,
    encoding: str | None = None,
    same_person: Collection[str] = (),
) -> Table:
    """Read forms' saved files, filled workbooks, any table that ``read_table`` reads, or folders of them.

    Every stated answer becomes a speaker's, and what was not answered is unknown. With ``table``, contexts, languages
    and words take the names that they have there; a context that it lacks is added, unless ``new_contexts`` is false.
    ``language`` serves files that name none. Sittings that are signed alike are different speakers, unless the name is
    among ``same_person``.
    """
    found = sign(list(read_inbox(paths)), table, same_person)
    known = {context.id: context for context in table.contexts} if table else {}
    matcher = Matcher(table) if table else None
    worded = [] if table else [one for _, answers in found for one in answers.contexts if one.text]
    parts = []
    for path, answers in found:
        if not answers.rows:
            log.warning(f"{path} holds no answers, and is not used.")
            continue
        answers = keep_apart(by_wording(_with_language(answers, language or ""), worded), known)
        known = {context.id: context for context in answers.contexts} | known
        if matcher:
            answers = _lined_up(answers, matcher, new_contexts, path)
        if table and any(table.languages) and "" in answers.languages:
            raise FramekitError("It does not say which language its words are in. Give --lang.", path=path)
        parts.append(answers)
    return _one_vote_each(merge_tables(parts))


def add_answers(
    table: Table,
    paths: StrPath | Iterable[StrPath],
    *,
    language: str | None = None,
    new_contexts: bool = True,
    same_person: Collection[str] = (),
) -> Table:
    """Return a table with speakers' files merged in; see :func:`read_answers`.

    A speaker outranks a corpus, and the majority of speakers decides. A speaker's new answer replaces their old one.
    """
    answers = read_answers(paths, table=table, language=language, new_contexts=new_contexts, same_person=same_person)
    renewed = {(lexeme, name, fold(cell.source)) for lexeme, name, cell in answers.cells()}
    names = {cell.sitting: cell.source for _, _, cell in answers.cells() if cell.sitting}
    renamed = (
        (lexeme, name, replace(cell, source=names[cell.sitting]) if cell.sitting in names else cell)
        for lexeme, name, cell in table.cells()
    )
    cells = [
        (lexeme, name, cell)
        for lexeme, name, cell in renamed
        if not (cell.basis == "speaker" or cell.sitting) or (lexeme, name, fold(cell.source)) not in renewed
    ]
    if table.uses_only:
        # What a list of uses left out was a no, and stays one.
        cells += [(one, c.name, NO) for one, row in table.rows.items() for c in table.contexts if c.name not in row]
    before = Table.from_cells(table.contexts, cells, lexemes=table.lexemes).with_languages(table.stated_languages)
    return replace(merge_tables([before, answers]), uses_only=False)


def _with_language(answers: Table, default: str) -> Table:
    names = {language: Language.of(language or default).name for language in answers.languages}
    cells = ((Lexeme(names[lexeme.language], lexeme.form), name, cell) for lexeme, name, cell in answers.cells())
    stated = {names[name]: one for name, one in answers.stated_languages.items() if name in names}
    return Table.from_cells(answers.contexts, cells).with_languages(stated)


def _lined_up(answers: Table, matcher: Matcher, new_contexts: bool, path: Path) -> Table:
    answers, known = matcher.line_up(answers), matcher.table.contexts
    if others := [context.id for context in answers.contexts[len(known) :]]:
        fate = "added to it" if new_contexts else "left out"
        log.warning(f"{path}: contexts that are not in the table, and are {fate}: {first_few(others, 5, '; ')}.")
    if new_contexts:
        return answers
    cells = (one for one in answers.cells() if one[1] in matcher.frames)
    return Table.from_cells(known, cells).with_languages(answers.stated_languages)


def _one_vote_each(answers: Table) -> Table:
    """Count a speaker once in a cell, however many of their files or contexts say the same."""
    votes: dict[tuple[Lexeme, str, str, str, bool | None], Evidence] = {}
    for lexeme, name, cell in answers.cells():
        key = (lexeme, name, fold(cell.source), cell.basis, cell.answer)
        if (first := votes.setdefault(key, cell)) is cell:
            continue
        example, comment = (
            "; ".join(dict.fromkeys(filter(None, pair)))
            for pair in ((first.example, cell.example), (first.comment, cell.comment))
        )
        votes[key] = replace(first, example=example, comment=comment)
    torn = {cell.source for key, cell in votes.items() if cell.answer and (*key[:4], False) in votes}
    if torn:
        log.warning(f"Both yes and no are signed {', '.join(sorted(torn))}. If these are two people, rename one.")
    cells = ((key[0], key[1], cell) for key, cell in votes.items())
    return replace(Table.from_cells(answers.contexts, cells).with_languages(answers.stated_languages), uses_only=False)
