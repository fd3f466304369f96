import json

import pytest

from framekit.table import Cell, Context, Lexeme, Table
from framekit.table.context_columns import pair_fields

TRANSLATION = """frame,source_predicate,source_noun,predicate,noun,source_language,language
,мокрый,,{0},,,{5}
,сырой,,{1},,,{5}
soaked,мокрый,рубашка,,{2},ru,{5}
damp,сырой,стена,,{3},ru,{5}
raw,сырой,мясо,,{4},ru,{5}
"""


@pytest.fixture
def french(tmp_path):
    (path := tmp_path / "wet fr.csv").write_text(
        TRANSLATION.format("mouillé", "humide", "chemise", "mur", "viande", "fr"), "utf-8"
    )
    return path


@pytest.fixture
def english(tmp_path):
    (path := tmp_path / "wet en.csv").write_text(
        TRANSLATION.format("wet", "damp", "shirt", "wall", "meat", "en"), "utf-8"
    )
    return path


@pytest.fixture
def filled():
    """A corpus's answers for French: *humide* was seen with the wall."""
    named = {"мокрый_рубашка": ("soaked", "chemise"), "сырой_стена": ("damp", "mur"), "сырой_мясо": ("raw", "viande")}
    cells = [
        (Lexeme("French", "humide"), name, Cell(answer, "attested", translation=noun, source="corpus"))
        for (name, (_, noun)), answer in zip(named.items(), [None, True, False], strict=True)
    ]
    return Table.from_cells([Context(name, frame, **pair_fields(name)) for name, (frame, _) in named.items()], cells)


@pytest.fixture
def saved(tmp_path):
    """Write what the form saves, with one answer about *humide* and the wall."""

    def write(name, speaker, answer, **changes):
        context = {"name": "сырой_стена", "frame": "damp", "meaning": "", "phrase": "сырой_стена"}
        answers = [{"word": "humide", "answer": answer}]
        content = {
            **{"format": "framekit answers", "format_version": 1, "language": "French", "speaker": speaker},
            **{"sitting": name, "saved": "2026-01-01T10:00:00.000Z", "words": ["humide"]},
            "replies": [{"context": context, "noun": "mur", "sentence": "", "comment": name, "answers": answers}],
        }
        (path := tmp_path / "answers" / name).parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(content | changes, ensure_ascii=False), "utf-8")
        return path

    return write
