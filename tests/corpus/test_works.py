"""Each example is cited with its own text's author and title."""

import pytest

from framekit import build_model, concordance, fill, read_table, write_table
from framekit.core.context import Argument
from framekit.corpus.readers import blocks
from framekit.model.quoting import quotations
from framekit.questionnaire import Item, Questionnaire

TEI = """<TEI><teiHeader><fileDesc><titleStmt><title>{1} : ELTeC edition</title><author>{0}</author></titleStmt>
<sourceDesc><bibl><title>Other</title></bibl></sourceDesc></fileDesc></teiHeader><text><p>{2}</p></text></TEI>"""
FB2 = """<FictionBook><description><title-info><author><first-name>Ann</first-name><last-name>Lee</last-name></author>
<book-title>One</book-title></title-info><document-info><author><last-name>Scanner</last-name></author></document-info>
</description><body><p>sharp knife</p></body></FictionBook>"""
ANN, BO = "Ann Lee, One", "Bo & Co, Two"


def conllu(comments, noun):
    return f"{comments}\n1\tsharp\tsharp\tADJ\t_\t_\t2\tamod\t_\t_\n2\t{noun}\t{noun}\tNOUN\t_\t_\t0\troot\t_\t_\n\n"


def vertical(attributes, noun):
    return f"<doc{attributes}>\n<text>\n<s>\nsharp\tJJ\tsharp\n<g/>\n{noun}\tNN\t{noun}\n</s>\n</text>\n</doc>\n"


CORPORA = {
    "tei": {
        "a.xml": "<teiCorpus>"
        + TEI.format("Lee, Ann (1800-1880)", "One", "sharp knife")
        + TEI.format("Bo &amp; Co", "Two", "sharp pin")
        + "</teiCorpus>",
        "b.txt": "sharp nail",
    },
    "fb2": {"a.fb2": FB2, "b.xml": TEI.format("Bo &amp; Co", "Two", "sharp pin"), "c.txt": "sharp nail"},
    "conllu": {
        "a.conllu": conllu("# newdoc id = 1\n# meta::author = Ann Lee\n# meta::title = One", "knife")
        + conllu("# newdoc\n# newdoc title = Two\n# author = Bo & Co", "pin")
        + conllu("# newdoc id = 3", "nail")
    },
    "vertical": {
        "a.vert": vertical(' author="Ann Lee" title="One"', "knife")
        + vertical(" title='Two' author='Bo &amp; Co'", "pin")
        + vertical("", "nail")
    },
    "lines": {
        "a.txt": "It was.\nA sharp knife.\n\nsharp pin.\n\nsharp nail.\n",
        "works.tsv": "shard\tfirst_line\tlines\tauthor\ttitle\na.txt\t1\t2\tLee, Ann\tOne\na.txt\t4\t1\tBo & Co\tTwo\n",
    },
    "files": {
        "a.txt": "sharp knife",
        "in/b.xml": TEI.format("Wrong", "Wrong", "sharp pin"),
        "z.txt": "sharp nail",
        "Metadata.csv": "My texts\nFilename;Author;Title\nA;Ann Lee;One\nb.xml;Bo & Co;Two\n",
    },
}


def built(tmp_path, name):
    for file, text in CORPORA[name].items():
        (path := tmp_path / "texts" / file).parent.mkdir(exist_ok=True, parents=True)
        path.write_text(text, "utf-8")
    return build_model(tmp_path / "texts", tmp_path / "model", language="en", min_count=1, dimensions=0, workers=1)


@pytest.mark.parametrize("size", [8_000_000, 12])
@pytest.mark.parametrize("name", CORPORA)
def test_each_line_has_its_own_source(tmp_path, monkeypatch, name, size):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", size if name in ("lines", "files") else max(size, 150))
    model = built(tmp_path, name)
    assert [concordance(model, noun)[0].source for noun in ("knife", "pin", "nail")] == [ANN, BO, ""]


def test_the_source_reaches_the_table(tmp_path):
    model = built(tmp_path, "conllu")
    assert quotations(model, "sharp", [Argument("pin")])[0].source == BO
    asked = Questionnaire((Item.of("sharp", Argument("knife", "modifier"), language="en"),))
    write_table(fill(asked, model), tmp_path / "table.tsv")
    assert [cell.work for _, _, cell in read_table(tmp_path / "table.tsv").cells()] == [ANN]
