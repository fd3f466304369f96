"""The bundle of a study with a corpus, a speaker and decisions."""

import json
import shutil
import sys
import zipfile
from importlib.resources import files

import pycldf
import pytest

from framekit import read_table, run_study, write_bundle
from framekit.decisions.log import Decision, DecisionLog

STUDY = """\
field = "sharp & keen"
# Ask Marguerite again.
[languages.en]
words = ["sharp", "pointed"]
corpus = "{home}/texts/en"
[languages.de]
corpus = "texts/de"
dictionaries = ["dict", "{home}/words.tsv"]
[map]
resamples = 0
"""
DICTIONARY = """<TEI><teiHeader><fileDesc><titleStmt><title>English-German 100% Dictionary</title>
<author>Ann Lee &lt;ann@example.org&gt;</author></titleStmt><publicationStmt><date>1911</date></publicationStmt>
</fileDesc></teiHeader><text><body><entry><form><orth>sharp</orth></form><gramGrp><pos>adj</pos></gramGrp>
<sense><cit type="trans"><quote>scharf</quote></cit></sense></entry></body></text></TEI>"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = shutil.copytree(str(files("framekit._corpora") / "samples/tutorial"), tmp_path_factory.mktemp("a") / "home")
    (home / "dict").mkdir()
    (home / "dict/eng-deu.tei").write_text(DICTIONARY, "utf-8")
    (home / "study.toml").write_text(STUDY.format(home=home.as_posix()), "utf-8")
    rows = "".join(f"{one.name}\tBo Day\tTales\n" for one in (home / "texts/en").iterdir())
    (home / "texts/en/works.tsv").write_text(f"file\tauthor\ttitle\n{rows}", "utf-8")
    (results := home / "study-results/answers").mkdir(parents=True)
    (results / "Marguerite.tsv").write_text(
        "language\tlexeme\tcontext\tanswer\tsource\tcomment\n"
        "French\ttranchant\tsharp_knife\t1\tMarguerite Duval\tMarguerite is sure\n"
        "French\tpointu\tsharp_knife\t0\tMarguerite Duval\t\n",
        "utf-8",
    )
    log = DecisionLog(results.parent)
    log.record([Decision("cell", ("en", "sharp", "sharp_knife"), {"answer": "no", "comment": "as Duval says"})], by="x")
    log.record([Decision("cell", ("en", "sharp", "sharp_knife", "Ignatius"), {"basis": "speaker"})], by="x")
    log.undo()
    return home


@pytest.fixture(scope="module")
def bundle(home):
    return write_bundle(home / "study.toml")


def test_nothing_private_is_in_it(home, bundle):
    for path in bundle.files:
        parts = [path.read_bytes()]
        if path.suffix == ".docx":
            parts = [zipfile.ZipFile(path).read("word/document.xml")]
        for private in ("Marguerite", "Duval", "Ignatius", home.as_posix(), "example.org"):
            assert private not in path.name and not any(private.encode() in part for part in parts), path


def test_the_method_has_the_real_counts(bundle):
    counts, method = read_table(bundle.folder / "data/table.tsv").summary(), (bundle.folder / "method.tex").read_text()
    assert f"({counts['yes']} yes, {counts['no']} no): 2 from speakers, 1 by the researcher’s decision" in method
    assert f"{counts['basis']['attested']} attested" in method and "1 speaker took part" in method
    assert pycldf.Dataset.from_metadata(bundle.folder / "data/cldf/Wordlist-metadata.json").validate()


def test_the_report_cites_a_dictionary_by_its_title(home, bundle):
    assert "English-German 100% Dictionary" in (home / "study-results/report.html").read_text("utf-8")


def test_it_compiles(bundle, printed):
    text = " ".join(printed(bundle.pdf).split())
    for wanted in ("sharp & keen", "German on the map", "(Bo Day, Tales)", "Ann Lee. English-German 100% Dictionary"):
        assert wanted in text
    assert "[?]" not in text and (bundle.folder / "figures/world.pdf").exists()


def test_a_rerun_gives_the_same_answers(home, bundle, tmp_path):
    rerun = shutil.copytree(bundle.folder / "rerun", tmp_path / "rerun")
    for source, place in (("texts/en", "en/en"), ("texts/de", "de/de"), ("dict", "de/dict")):
        assert f"inputs/{place}" in (bundle.folder / "README.txt").read_text("utf-8")
        shutil.copytree(home / source, rerun / "inputs" / place)

    def answers(table):
        return {
            (lexeme, name): (cell := table.cell(lexeme, name)).answer is None or (cell.answer, cell.basis)
            for lexeme, name, _ in table.cells()
        }

    assert answers(run_study(rerun / "study.toml").table) == answers(read_table(bundle.folder / "data/table.tsv"))
    assert json.loads((rerun / "study-results/decisions.jsonl").read_text("utf-8").split("\n")[0])["format_version"]


@pytest.mark.parametrize("name", ["again", "again.zip"])
def test_only_pictures_that_changed_are_drawn_again(home, name, tmp_path, monkeypatch):
    drawn, place = [], tmp_path / name

    def draw_picture(figure, path, dpi):
        drawn.append(path.name)
        return lambda: path.write_text(repr(figure))

    def drawn_by(**options):
        drawn.clear()
        write_bundle(home / "study.toml", place, pdf=False, **options)
        return set(drawn)

    monkeypatch.setattr("framekit.paper.figures.draw_picture", draw_picture)
    every = drawn_by()
    assert {"map.png", "map-French.pdf"} <= every
    assert not drawn_by()
    if place.is_dir():
        (place / "figures/map.png").write_text("retouched")
        (place / "figures/lattice.pdf").unlink()
        assert drawn_by() == {"map.png", "lattice.pdf"}
        assert drawn_by(width="14cm") == every


def test_without_tex_all_else_is_written_and_no_old_pdf_stays(home, bundle, monkeypatch):
    monkeypatch.setenv("PATH", "")
    again = write_bundle(home / "study.toml")
    assert [note for note in again.notes if "PDF" in note.upper()] == [again.notes[-1]]
    assert "XeLaTeX is not installed" in again.notes[-1]
    assert again.pdf is None and not (again.folder / "main.pdf").exists() and (again.folder / "main.tex").exists()


def test_without_pycldf_all_else_is_written_and_no_dataset_is_claimed(home, bundle, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pycldf", None)
    plain = write_bundle(home / "study.toml", tmp_path, pdf=False)
    assert [note for note in plain.notes if '".[cldf]"' in note] and (tmp_path / "data/table.tsv").exists()
    assert not [one for one in ("method.tex", "README.txt") if "CLDF" in (tmp_path / one).read_text("utf-8")]


def test_a_zip_holds_what_the_folder_does(home, bundle, cli):
    assert "into" in cli("bundle", home / "study.toml", "-o", home / "Paper.ZIP", "--no-pdf").output
    with zipfile.ZipFile(home / "Paper.ZIP") as archive:
        names = {path.relative_to(bundle.folder).as_posix() for path in bundle.files} - {"main.pdf"}
        assert set(archive.namelist()) == names
        assert archive.read("data/map.tsv") == (bundle.folder / "data/map.tsv").read_bytes()
