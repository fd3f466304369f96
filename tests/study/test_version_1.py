"""What version 1 stored opens whole. The expected values are those that version 1 itself gave for these files."""

import shutil
import zipfile
from pathlib import Path

import pytest

from framekit.affinity import CommonSpace
from framekit.model.model import Model
from framekit.questionnaire import read_questionnaire
from framekit.study import run_study
from framekit.translation import open_dictionaries, read_corrections, translate

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1"
FRAMES = {
    "pointed: chin, beard": {"pointed_chin", "pointed_beard"},
    "edge": {"sharp_blade", "sharp_sword", "sharp_knife", "sharp_stone"},
    "point": {"pointed_nose", "sharp_pin", "sharp_needle", "sharp_thorn"},
    "criticism": {"sharp_remark"},
    "sharp: remark, word": {"sharp_word"},
}
ANSWERS = {
    ("spitz", "sharp_blade", True, "decided"),
    ("spitz", "sharp_pin", None, "decided"),
    ("scharf", "pointed_chin", True, "decided"),
    ("scharf", "sharp_word", False, "decided"),
    ("terävä", "sharp_knife", True, "speaker"),
    ("terävä", "sharp_thorn", True, "speaker"),
}


@pytest.fixture
def home(samples, tmp_path, quick):
    zipfile.ZipFile(FIXTURES / "study.zip").extractall(shutil.copytree(samples, tmp_path / "old"))
    return tmp_path / "old"


def answers(result):
    cells = result.table.cells()
    return {
        (one.form, name, cell.answer, cell.basis) for one, name, cell in cells if cell.basis in ("decided", "speaker")
    }


def nouns(result):
    return {choice.context.noun: choice.word for choice in result.translations["de"].nouns}


def test_an_edited_study_under_a_different_draft(home):
    study, out = home / "study.toml", home / "study-results"
    study.write_text(study.read_text("utf-8") + "[questionnaire]\nitems = 1\n", "utf-8")
    sheets = {path.read_bytes() for pattern in ("[qf]*-*.tsv", "t*.tsv") for path in out.glob(pattern)}
    for _ in range(2):
        result = run_study(study)
        assert {
            name: {one.id for one in result.table.contexts if one.frame == name} for name in result.table.frames
        } == FRAMES
        assert answers(result) == ANSWERS
        assert {"knife": "Axt", "pin": "Nagel"}.items() <= nouns(result).items()
    assert "asked a cook" in (out / "translation-de.tsv").read_text("utf-8")
    assert sheets == {path.read_bytes() for path in out.glob("framekit-backups/*")}
    assert not list(out.glob("*.2.*"))
    # An edit whose context had left the questionnaire returns with it.
    with (out / "questionnaire-en.tsv").open("a", encoding="utf-8") as stream:
        header = (out / "questionnaire-en.tsv").read_text("utf-8").partition("\n")[0].split("\t")
        stream.write("\t".join({"predicate": "sharp", "noun": "reply"}.get(name, "") for name in header))
    assert nouns(run_study(study))["reply"] == "Erwiderung"


def test_a_study_without_its_hidden_folder_invents_nothing(home):
    shutil.rmtree(home / "study-results" / ".framekit")
    result = run_study(home / "study.toml")
    assert {one.id for one in result.questionnaire.contexts} == set().union(*FRAMES.values())
    assert {"knife": "Axt", "pin": "Nagel"}.items() <= nouns(result).items()
    assert (
        {("spitz", "sharp_blade", True, "decided"), ("scharf", "sharp_word", False, "decided")}
        <= {one for one in answers(result) if one[3] == "decided"}
        <= ANSWERS
    )


def test_a_model_a_questionnaire_and_a_corrected_translation(home):
    model = Model(home / "study-results" / "models" / "de")
    assert model.find("Messer") is not None
    asked = read_questionnaire(FIXTURES / "questionnaire.json")
    assert (len(asked.contexts), len(asked.frames)) == (12, 4)
    earlier = read_corrections(FIXTURES / "translation.tsv")
    result = translate(asked, "de", open_dictionaries([home / "words.tsv"]), model=model, corrections=earlier)
    assert {one.context.noun: (one.word, one.use) for one in result.choices if one.corrected} == {
        "knife": ("Axt", True),
        "thorn": ("Dorn", False),
    }


def test_a_common_space(monkeypatch):
    monkeypatch.chdir(FIXTURES)
    space = CommonSpace.load("common.space")
    assert space.lookup("de", ["bay"]) == pytest.approx(space.lookup("en", ["bax"]), abs=0.01)
