"""ELAN, FLEx and Toolbox. The samples are model-labelled."""

import re
import shutil
from pathlib import Path

import pytest

from framekit.corpus.field import FORMATS
from framekit.corpus.readers import detect_format
from framekit.corpus.source import Source
from framekit.errors import FramekitError
from framekit.model.build import build_model
from framekit.model.model import Model
from framekit.text import tidy
from framekit.translation import ParallelCorpus

SAMPLES = Path(__file__).parents[1] / "fixtures" / "field"
NAMES = ["text.eaf", "text.flextext", "toolbox.txt"]


def read(path):
    source = Source.of(path)
    return list(FORMATS[detect_format(source)](source))


def changed(tmp_path, name, change, encoding="utf-8"):
    (tmp_path / name).write_text(change((SAMPLES / name).read_text("utf-8")), encoding, newline="")
    return tmp_path / name


def gist(utterances):
    return [(one.text, [tuple(word) for word in one.words], *one.translations.values()) for one in utterances]


EXPECTED = [
    ("salani tiku", [("salani", "sala", "n"), ("tiku", "tiku", "adj")], "The sharp knives."),
    ("sala maketo", [("sala", "sala", "n"), ("maketo", "keto", "v")], "The knife cuts."),
    ("pirʷa tiku", [("pirʷa", "pirʷa", "n"), ("tiku", "tiku", "adj")], "A sharp arrow."),
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_formats_agree(tmp_path, name, encoding):
    assert gist(read(changed(tmp_path, name, lambda text: text.replace("\n", "\r\n"), encoding))) == EXPECTED


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("toolbox.txt", lambda text: re.sub(" +", " ", text)),
        (
            "toolbox.txt",
            lambda text: re.sub(r"\\(ref|_sh).*\n", "", text).replace("\\tx", "\\t").replace("\\ft", "\\f"),
        ),
        ("toolbox.txt", lambda text: text.replace("The sharp knives", "The sharp\nknives")),
        ("text.eaf", lambda text: text.replace('"tx@A"', '"Maria"').replace('"ft@A"', '"Übersetzung"')),
        ("text.flextext", lambda text: text.replace("phrase>", "word>")),
    ],
)
def test_other_habits(tmp_path, name, change):
    assert gist(read(changed(tmp_path, name, change))) == EXPECTED


def elan(path, tiers):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}"/>' for n in range(9))
    note = '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{0}{1}" TIME_SLOT_REF1="t{1}" TIME_SLOT_REF2="t{2}">'
    note += "<ANNOTATION_VALUE>{3}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
    body = "".join(
        f'<TIER TIER_ID="{name}">{"".join(note.format(name, at, at + 1, text) for at, text in notes.items())}</TIER>'
        for name, notes in tiers.items()
    )
    path.write_text(f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{body}</ANNOTATION_DOCUMENT>", "utf-8")
    return path


def test_independent_tiers_go_together_by_time(tmp_path):
    tiers = {"tx@A": {0: "один", 4: "три"}, "tx@B": {2: "два"}, "ft-en@A": {4: "three"}, "notes": {0: "laughs"}}
    found = [(one.text, one.translations) for one in read(elan(tmp_path / "a.eaf", tiers))]
    assert found == [("один", {}), ("два", {}), ("три", {"en": "three"})]


def test_a_known_language_lemmatises_a_bare_transcription(tmp_path):
    path = elan(tmp_path / "a.eaf", {"Maria": {0: "острые ножи", 2: "острым ножом"}})
    build_model([path], tmp_path / "model", language="ru", min_count=1)
    assert set(Model(tmp_path / "model").words) == {"острый", "нож"}


@pytest.mark.parametrize("name", NAMES)
def test_a_model_has_stems_and_no_translations(tmp_path, name):
    build_model([SAMPLES / name], tmp_path / "model", language="Lua", min_count=1)
    assert set(Model(tmp_path / "model").words) == {"sala", "tiku", "keto", "pirʷa"}


@pytest.mark.parametrize("name", [*NAMES, ""])
def test_translations_make_parallel_text(tmp_path, name):
    for own in NAMES:
        shutil.copy(SAMPLES / own, tmp_path)
    corpus = ParallelCorpus(tmp_path / name, languages=("en", "Our village"))
    assert corpus.senses("knife", "noun", ("en", "our village"))[0].words == ("sala",)
    english, own = corpus.sides(("en", "our village"))
    assert (english.sentences[1], own.sentences[1]) == ("The knife cuts.", "sala maketo")
    assert own.find("unheard") is None


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("text.eaf", lambda text: text[:-40], "XML cannot be read"),
        ("toolbox.txt", lambda text: text.replace("\\tx", "\\lx"), "exported as LIFT"),
        ("toolbox.txt", lambda text: text.replace("\\ft", "\\nt"), "no free translations"),
    ],
)
def test_faults_are_named(tmp_path, name, change, message):
    with pytest.raises(FramekitError, match=message):
        ParallelCorpus(changed(tmp_path, name, change), languages=("en", "Our village"))


@pytest.mark.parametrize("name", NAMES)
def test_a_file_past_the_limit_is_refused(name, monkeypatch):
    for module in ("utterances", "toolbox"):
        monkeypatch.setattr(f"framekit.corpus.field.{module}.MAX_BYTES", 100)
    with pytest.raises(FramekitError, match="over the limit"):
        read(SAMPLES / name)


@pytest.mark.parametrize(
    ("name", "count", "form", "stem"),
    [
        ("turkish.eaf.xz", 9, "geldim", "gel"),
        ("muyu.eaf.xz", 15, "keluden", "kel"),
        ("apalai.flextext.xz", 61, "toytose", "yto"),
        ("zilo-andi.flextext.xz", 71, "къиннийгъоди", "къинни"),
        ("tuwari-toolbox.txt", 7, "miasanene", "iasa"),
        ("kakabe-toolbox.excerpt.txt", 10, "kéle-la", "kéle"),
    ],
)
def test_real_files(data, name, count, form, stem):
    utterances = read(data / "corpora" / "formats" / name)
    assert len(utterances) == count
    assert (form, stem) in [(tidy(word.form), tidy(word.lemma)) for one in utterances for word in one.words]
