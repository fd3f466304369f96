import gzip
import zipfile

import pytest

from framekit.errors import FramekitError
from framekit.model.build import build_model

ENGLISH = (
    "The old man took a sharp knife from the table and cut the bread into thin slices, while the children watched him "
    "and waited for their supper. It was late, and the rain fell on the roof of the little house by the river. "
)
RUSSIAN = (
    "Старик взял со стола острый нож и нарезал хлеб тонкими ломтями, а дети смотрели на него и ждали ужина. Было уже "
    "поздно, и дождь стучал по крыше маленького дома, который стоял у самой реки. Они долго сидели и молчали. "
)
GERMAN = (
    "Der alte Mann nahm ein scharfes Messer vom Tisch und schnitt das Brot in dünne Scheiben, während die Kinder ihm "
    "zusahen und auf ihr Essen warteten. Es war spät, und der Regen fiel auf das Dach des kleinen Hauses am Fluss. "
)


def build(tmp_path, text, code, **options):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    return build_model(tmp_path / "a.txt", tmp_path / "m", language=code, **options)


def test_a_file_under_two_names_counts_once(tmp_path, caplog):
    texts = tmp_path / "texts"
    texts.mkdir()
    for name, text in {"a.txt": "knife " * 30_000, "b.txt": "knife " * 30_000, "c.txt": "knife " * 30_001}.items():
        (texts / name).write_text(text)
    (texts / "d.txt.gz").write_bytes(gzip.compress(b"knife " * 30_001))
    with zipfile.ZipFile(texts / "e.zip", "w") as archive:
        archive.write(texts / "a.txt", "inner.txt")
    assert build_model(texts, tmp_path / "m", as_is=True, weighting="none").tokens == 60_001
    assert "b.txt is the same as" in caplog.text


@pytest.mark.parametrize("first", ["a.txt", "a.txt.gz"])
def test_a_model_knows_the_files_that_it_holds(tmp_path, first):
    (tmp_path / "a.txt").write_text(ENGLISH)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(ENGLISH.encode()))
    (tmp_path / "copy.txt").write_text(ENGLISH)
    (tmp_path / "other.txt").write_text(ENGLISH + "More.")
    model = build_model(tmp_path / first, tmp_path / "m", as_is=True)
    assert [model.holds(tmp_path / name) for name in ("copy.txt", "a.txt.gz", "other.txt")] == [True, True, False]
    assert build_model(tmp_path / "copy.txt", tmp_path / "m", add=True).tokens == model.tokens


@pytest.mark.parametrize(("text", "code", "hint"), [(ENGLISH, "de", "--lang en"), (RUSSIAN, "uk", "--lang ru")])
def test_another_language_is_refused_unless_the_user_insists(tmp_path, cli, text, code, hint):
    with pytest.raises(FramekitError, match=f"{hint}.*--trust-lang"):
        build(tmp_path, text, code)
    assert not (tmp_path / "m").exists()
    assert "tokens" in cli("build", tmp_path / "a.txt", "--lang", code, "--trust-lang", "-o", tmp_path / "m").stdout


@pytest.mark.parametrize("text", ["Scharfe Smartphones schneiden.", ENGLISH * 6 + GERMAN * 4, RUSSIAN * 3 + GERMAN * 4])
def test_tiny_and_mixed_corpora_pass(tmp_path, text):
    assert build(tmp_path, text, "de").find("scharf") is not None


@pytest.mark.parametrize(
    ("code", "text", "words"), [("mk", "сѐ се сѐ", ("сѐ", "се")), ("bg", "ѝ и и\u0300", ("ѝ", "и"))]
)
def test_a_grave_accent_tells_words_apart(tmp_path, code, text, words):
    model = build(tmp_path, text, code)
    assert [int(model.frequency[model.index(word)]) for word in words] == [2, 1]


def test_russian_stress_is_ignored(tmp_path):
    model = build(tmp_path, "Ве\u0301тер, ве\u0300тер, ветер и нож.", "ru")
    assert [int(model.frequency[model.index(word)]) for word in ("ветер", "вѐтер")] == [3, 3]
