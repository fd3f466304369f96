"""Who is who: a speaker is a sitting, whatever it is signed with."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count
from pathlib import Path

from framekit.core.table import Table
from framekit.progress import log
from framekit.text import fold


def sign(
    found: list[tuple[Path, Table]], table: Table | None, same_person: Collection[str]
) -> list[tuple[Path, Table]]:
    """Give each speaker a name that no other has, here or in the ``table``: the second A. B. becomes ``A. B. (2)``.

    Sittings are one speaker's if their name is among ``same_person``, or if they lie in a folder of that name.
    In a table that knows no sittings, a name is all that there is to go by.
    """
    merged = {cell.sitting: cell.source for _, _, cell in table.cells() if cell.sitting} if table else {}
    joined = set(map(fold, same_person))
    names: dict[object, str] = {}
    person: dict[str, object] = {}
    signed: dict[str, tuple[Path, str]] = {}
    for path, answers in found:
        signed |= {cell.sitting: (path, cell.source) for _, _, cell in answers.cells() if cell.sitting}
    for sitting, (path, name) in signed.items():
        in_own_folder = fold(path.parent.name) == fold(name)
        person[sitting] = fold(name) if fold(name) in joined else path.parent if in_own_folder else sitting
        # Who is in the table keeps the number that they have there.
        if fold(merged.get(sitting, "")).partition(" (")[0] == fold(name) and fold(name) not in joined:
            names.setdefault(person[sitting], merged[sitting])
    taken = {fold(name) for sitting, name in merged.items() if sitting not in signed} - joined
    taken |= set(map(fold, names.values()))
    for sitting, (path, name) in signed.items():
        if person[sitting] not in names:
            numbered = (name if at == 1 else f"{name} ({at})" for at in count(1))
            names[person[sitting]] = own = next(one for one in numbered if fold(one) not in taken)
            taken.add(fold(own))
            if own != name:
                log.warning(
                    f"{path}: another sitting is signed {name!r} too, so this one counts as {own!r}. Same person? "
                    f"Then put their files into a folder named {name!r}, or give --same-person."
                )

    def renamed(answers: Table) -> Table:
        if all(cell.source == names[person[cell.sitting]] for _, _, cell in answers.cells() if cell.sitting):
            return answers
        cells = (
            (lexeme, name, replace(cell, source=names[person[cell.sitting]]) if cell.sitting else cell)
            for lexeme, name, cell in answers.cells()
        )
        return Table.from_cells(answers.contexts, cells, lexemes=answers.rows).with_languages(answers.stated_languages)

    return [(path, renamed(answers)) for path, answers in found]
