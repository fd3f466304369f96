"""A table's sentences as numbered examples, for the LaTeX package gb4e."""

from collections.abc import Mapping
from pathlib import PurePath

from framekit import files
from framekit.core.evidence import CHAT, OTHER_SENSE, Evidence
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.table.typeset.latex import compilable, escaped, styled
from framekit.table.typeset.layout import Span
from framekit.table.typeset.wording import Wording


def write_examples(
    table: Table, path: StrPath, *, glosses: Mapping[str, str] | None = None, transliterate: bool = False
) -> int:
    """Write an example of each word in each of its frames, with its author and title, as gb4e. Return how many.

    A sentence that is among the ``glosses`` gets that as its translation.
    """
    files.check_format(path, (".tex",))
    if not (examples := chosen_examples(table)):
        raise FramekitError("The table has no example sentences. Fill it from a corpus, or give it a column 'example'.")
    files.write_text(path, compilable(examples_source(examples, Wording(glosses, transliterate=transliterate))))
    return len(examples)


def chosen_examples(table: Table) -> dict[tuple[Lexeme, str], Evidence]:
    """Return, by word and frame, a sentence that bears out a yes: if possible a short, whole one with an author."""
    found: dict[tuple[Lexeme, str], list[Evidence]] = {}
    for lexeme in table.lexemes:
        for context in table.contexts:
            said = table.evidence(lexeme, context.id)
            if said and table.cell(lexeme, context.id).answer:
                failed = {one.example for one in said if one.comment == OTHER_SENSE}
                for one in (one for one in said if _is_example(one) and one.example not in failed):
                    found.setdefault((lexeme, context.frame or context.label), []).append(one)
    return {
        key: max(
            own, key=lambda one: (bool(one.work), "…" not in one.example, one.example[0].isupper(), -len(one.example))
        )
        for key, own in found.items()
    }


def _is_example(cell: Evidence) -> bool:
    """A starter has no sentences: framekit worded its phrases. An indirect use is of another situation."""
    direct = cell.basis not in (CHAT, "inferred", "estimated")
    return bool(cell.answer and cell.example and direct and not cell.source.endswith("starter model"))


def examples_source(examples: Mapping[tuple[Lexeme, str], Evidence], wording: Wording) -> str:
    lines = [rf"\exewidth{{({'8' * len(str(len(examples)))})}}", r"\begin{exe}"]
    for (lexeme, frame), cell in examples.items():
        language = [Span(f"{lexeme.language} ")] * bool(lexeme.language)
        head = [*language, *wording.word(lexeme.form, lexeme.language), Span(", "), *wording.name(frame)]
        lines += [rf"\ex {styled(head)}\\*", styled([Span(cell.example, "italic")])]
        if latin := wording.latin(cell.example, lexeme.language):
            lines.append(rf"\\* {escaped(latin)}")
        name = PurePath(cell.source).name
        source = cell.work or {"speaker": "elicited", "attested": name and f"corpus: {name}"}.get(cell.basis, name)
        below = [f"‘{gloss}’" if (gloss := wording.gloss(cell.example)) else "", f"({source})" * bool(source)]
        lines += [rf"\glt {escaped(' '.join(filter(None, below)))}"] * any(below)
    return "\n".join([*lines, r"\end{exe}"])
