import base64

import pytest
from lxml import html

from framekit.affinity.frames import ContextScore, FrameAffinity
from framekit.affinity.measures import Affinity
from framekit.affinity.wordlists import Concept, WordList
from framekit.correlation import correlate
from framekit.maps import infer_map
from framekit.model.model import Model
from framekit.table import Context, Lexeme, Table
from framekit.typology.lattice import build_lattice


def shown(result):
    return html.fragment_fromstring(result._repr_html_(), create_parent=True)


def rows(result):
    return [[cell.text_content() for cell in row] for row in shown(result).iter("tr")]


def pictures(result):
    return [base64.b64decode(image.get("src").partition(",")[2]).decode() for image in shown(result).iter("img")]


def test_a_table_shows_its_answers_and_its_names_as_text():
    table = Table.from_answers([Lexeme("A", "<b>$x$")], [Context("a"), Context("b"), Context("c")], [[1, 0, None]])
    assert rows(table) == [["context", "<b>$x$ (A)"], ["a", "+"], ["b", "−"], ["c", "?"]]
    assert "$x$" not in table._repr_html_()


def test_a_large_table_is_cut_short():
    lexemes, contexts = [Lexeme("A", str(at)) for at in range(50)], [Context(str(at)) for at in range(100)]
    table = Table.from_answers(lexemes, contexts, [[1] * 100] * 50)
    assert (len(rows(table)), len(rows(table)[0])) == (81, 31)
    assert "80 of 100 rows" in shown(table).text_content()


def test_a_study_and_its_parts(finished):
    result = finished.result
    assert any("sharp knife" in row for row in rows(result.questionnaire))
    assert ["sharp knife", "Messer"] in [row[:2] for row in rows(result.translations["de"])]
    assert rows(result) == rows(result.table)
    assert (finished.out / "map.svg").read_text("utf-8") in pictures(result)


@pytest.mark.parametrize("analyse", [build_lattice, infer_map])
def test_lattices_and_maps_are_pictures(finished, analyse):
    assert ">scharf" in pictures(analyse(finished.result.table))[0]


def test_statistics(finished):
    table = finished.result.table
    stated = Table.from_answers(table.lexemes, table.contexts, table.answers() == 1)
    result = correlate(stated, Model(finished.out / "models" / "en"))
    assert rows(result)[1][:3] == ["all", str(result.overall.n), f"{result.overall.pearson:.3f}"]
    assert "Typological similarity" in pictures(result)[0]
    space = type("Space", (), {"languages": (), "precision": {}})
    affinity = FrameAffinity((ContextScore("sharp_knife", "edge", 0.75, 0.5, {}),), space, {"sharp_knife": [0.5]})
    assert rows(affinity)[1][:3] == ["edge", "0.750", "0.500"]


def test_concepts_are_ranked_by_affinity():
    concepts = (Concept("a", "edge"), Concept("b", "daughter"))
    affinity = Affinity(
        WordList({}, {}, {}), ("de",), concepts, [["Kante"], ["Tochter"]], None, [0.5, 0.75], None, None, {}
    )
    vars(affinity)["excess"] = [0.125, 0.25]
    assert rows(affinity)[1:] == [["daughter", "0.750", "0.250", "Tochter"], ["edge", "0.500", "0.125", "Kante"]]
