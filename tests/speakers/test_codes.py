from framekit.speakers import SpeakerCodes, code_speakers
from framekit.table import Cell, Context, Lexeme, Table

WORD = Lexeme("French", "aigu")


def table_of(*cells):
    return Table.from_cells([Context("needle")], [(WORD, "needle", cell) for cell in cells])


def test_names_leave_sources_and_notes():
    table = table_of(
        Cell(True, "attested", example="Pierre a une aiguille", source="corpus"),
        Cell(True, "speaker", example="la pierre de Pierre", comment="Анна disagrees", source="Pierre Roux"),
        Cell(False, "speaker", comment="unlike Mr Roux; see the French notes", source="French/анна/notes.csv"),
        Cell(False, "speaker", source="S1"),
    )
    assert [(one.source, one.example, one.comment) for one in code_speakers(table).evidence(WORD, "needle")] == [
        ("corpus", "Pierre a une aiguille", ""),
        ("S2", "la pierre de S2", "S3 disagrees"),
        ("S3", "", "unlike Mr S2; see the French notes"),
        ("S1", "", ""),
    ]
    assert SpeakerCodes(table).in_text("answers-French-Pierre_Roux.json") == "answers-French-S2_S2.json"


def test_codes_stay_when_speakers_join():
    anna, zoe = (Cell(True, "speaker", source=name) for name in ("Anna", "Zoe"))
    assert SpeakerCodes(table_of(anna, zoe), SpeakerCodes(table_of(zoe)).codes).codes == {"Zoe": "S1", "Anna": "S2"}
    assert code_speakers(table_of(Cell(True, comment="a note"))) == table_of(Cell(True, comment="a note"))
