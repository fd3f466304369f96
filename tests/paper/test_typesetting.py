"""Tables, examples and references for LaTeX and Word."""

import re

import docx
import numpy as np
import pytest
from click.testing import CliRunner

from framekit import Context, Evidence, FramekitError, Lexeme, Table, typeset_table, write_examples, write_table
from framekit.cli import main
from framekit.core.context import Argument
from framekit.paper.compiling import compile_tex
from framekit.paper.references import References
from framekit.table.typeset.latex import compilable, escaped
from framekit.table.typeset.wording import Wording

SIGNS = r"[5%_&$#] \input{x} ~^ --"
SHARP, FENGLI, ODD = Lexeme("Russian", "острый"), Lexeme("Chinese", "锋利"), Lexeme("R&D", SIGNS)
TABLE = Table.from_cells(
    [Context("knife", "blades"), Context("saw", "blades"), Context("pin", "points_%"), Context("mind", "wit")],
    [
        (SHARP, "knife", Evidence(True, "attested", 5, example="Нож был острый.", work="Гоголь, Нос & 100%")),
        (SHARP, "saw", Evidence(False, "speaker")),
        (SHARP, "pin", Evidence(True, "guessed", example="A guess is no example.")),
        (FENGLI, "knife", Evidence(True, "speaker", example="这把刀很锋利。", source="Li Na")),
        (FENGLI, "pin", Evidence(False, "chat", source="some_model")),
        (FENGLI, "mind", Evidence(True, "estimated")),
        (ODD, "mind", Evidence(True, example=f"{SIGNS}\n\n}}")),
    ],
)


def test_word_has_a_mark_for_each_kind_of_answer(tmp_path):
    write_table(TABLE, tmp_path / "in.tsv")
    (tmp_path / "glosses.csv").write_text("Lexeme;Gloss\nОстрый;sharp\n", "utf-8")
    options = ["-o", f"{tmp_path}/t.docx", "--transliterate", "--glosses", f"{tmp_path}/glosses.csv"]
    assert CliRunner().invoke(main, ["table", f"{tmp_path}/in.tsv", *options]).exit_code == 0
    document = docx.Document(tmp_path / "t.docx")
    rows = [[cell.text for cell in row.cells] for row in document.tables[0].rows]
    assert rows[2] == ["острый (ostryj) ‘sharp’", "±", "(+)", "?"]
    assert rows[4] == ["锋利 (feng li)", "+", "−m", "+e"] and rows[6][0] == SIGNS
    assert all(words in document.paragraphs[-1].text for words in ("mixed", "guess of yes", "chat model (some_model)"))


def test_a_nouns_gloss_stands_beside_its_noun():
    def cited(context):
        return "".join(span.text for span in Wording().context(context))

    knife, stone, water = Argument("нож"), Argument("камень", "subject"), Argument("вода", "oblique", "в")
    assert cited(Context.of("острый", knife, language="ru")) == "острый нож ‘knife’"
    clause = Context.of("упасть", stone, water, language="ru", text="камень упал в воду")
    assert cited(clause) == "камень упал в воду (камень ‘stone’, вода ‘water’)"


def test_latex_prints_every_sign_and_script(tmp_path, printed, caplog):
    typeset_table(TABLE, tmp_path / "table.tex")
    assert write_examples(TABLE, tmp_path / "examples.tex", transliterate=True) == 3
    references = References()
    key = references.source({"title": f"Словарь {SIGNS} }}", "author": "A and B; 李", "url": "https://a.org/b_c%20{"})
    (tmp_path / "all.bib").write_text(references.bibtex(), "utf-8")
    body = rf"\input{{table}}\input{{examples}}\cite{{{key}}}\bibliographystyle{{plain}}\bibliography{{all}}"
    body += r"\end{document}"
    (tmp_path / "main.tex").write_text(compilable(rf"{escaped('锋')}\begin{{exe}}\ex a\end{{exe}}{body}"), "utf-8")
    text = " ".join(printed(tmp_path / "main.tex", "-raw").split())
    for wanted in (
        "острый",
        "锋利",
        "points_%",
        "这把刀很锋利。",
        "Nož byl ostryj.",
        "(Гоголь, Нос & 100%)",
        "(elicited)",
    ):
        assert wanted in text
    assert text.count(SIGNS) >= 3 and f"Словарь {SIGNS} }}" in text
    assert "Li Na" not in text and "no example" not in text and "lacks" not in caplog.text


def test_a_long_and_wide_table_stays_on_its_pages(tmp_path, printed):
    lexemes = [Lexeme(f"language {at // 7}", f"word{at}") for at in range(70)]
    contexts = [Context(f"a frame whose name is far too long for a column {at}") for at in range(30)]
    typeset_table(Table.from_answers(lexemes, contexts, np.eye(70, 30)), tmp_path / "table.tex", width="17cm")
    found = re.findall(r'xMax="([\d.]+)" yMax="([\d.]+)">([^<]*)', printed(tmp_path / "table.tex", "-bbox"))
    assert [word for *_, word in found].count("+") == 30 + 1
    assert max(float(x) for x, _, _ in found) < 541 and max(float(y) for _, y, _ in found) < 842


def test_a_missing_font_is_named(tmp_path, printed):
    (tmp_path / "a.tex").write_text(compilable(escaped("\U00018b00")), "utf-8")
    with pytest.raises(FramekitError, match=r"No installed font has the letter .*Install Noto Sans Khitan"):
        compile_tex(tmp_path / "a.tex")
