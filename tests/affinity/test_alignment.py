import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes

from framekit.affinity import CommonSpace, align, measure_affinity
from framekit.affinity.alignment import name_sources
from framekit.affinity.fitting import nearest_rotation
from framekit.affinity.retrieval import csls, nearest
from framekit.errors import FramekitError
from framekit.space.formats import write_vectors
from framekit.space.labels import Labels
from framekit.space.space import Space, unit


def two(world):
    return {code: world.spaces[code] for code in ("en", "de")}


def test_a_planted_rotation_is_recovered(world, plain):
    for code, precision in plain.precision.items():
        planted = world.rotations[code].T @ world.rotations["en"]
        np.testing.assert_allclose(plain.fits[code].map.matrix, planted, atol=1e-4)
        assert precision.tested == 50 and precision.csls > 0.9


@pytest.mark.parametrize("options", [{}, {"refine": 2}, {"ridge": True}])
def test_translations_meet_under_every_method(world, options):
    space = align(two(world), [world.folder / "pairs"], hold_out=world.wordlist, **options)
    cosines = (
        space.lookup("de", [f"de{n}" for n in range(100, 200)])
        @ space.lookup("en", [f"en{n}" for n in range(100, 200)]).T
    )
    assert cosines.diagonal().min() > 0.98


def test_procrustes_is_scipys():
    x, y = np.random.default_rng(1).normal(size=(2, 50, 7))
    np.testing.assert_allclose(nearest_rotation(x.T @ y), orthogonal_procrustes(x, y)[0], atol=1e-6)


@given(st.integers(1, 30), st.integers(1, 700))
def test_nearest_is_a_full_sort(queries, pool):
    random = np.random.default_rng(pool)
    a, b = (unit(random.normal(size=(n, 5)).astype(np.float32)) for n in (queries, pool))
    rows, cosines = nearest(a, b)
    np.testing.assert_allclose(cosines, -np.sort(-a @ b.T, axis=1)[:, :10], atol=1e-6)
    np.testing.assert_allclose(np.take_along_axis(a @ b.T, rows, 1), cosines, atol=1e-6)


def test_csls_follows_its_definition():
    source, target = unit(np.random.default_rng(2).normal(size=(2, 80, 6)).astype(np.float32))
    cosines = source @ target.T
    full = 2 * cosines - np.sort(cosines, 1)[:, -10:].mean(1)[:, None] - np.sort(cosines, 0)[-10:].mean(0)
    rows, scores = csls(source, target, source)
    np.testing.assert_allclose(scores, np.take_along_axis(full, rows, 1), atol=1e-5)


def test_concepts_never_train_even_if_align_was_not_told(world, plain):
    leaky = align(world.files, [world.folder / "pairs"], preset="paper")
    assert leaky.precision["de"].pairs == 450 > plain.precision["de"].pairs
    np.testing.assert_allclose(
        measure_affinity(leaky, world.wordlist).semaff, measure_affinity(plain, world.wordlist).semaff
    )
    assert plain.without({"de": ["DE3"]}) is plain


def test_refinement_does_not_pair_up_held_out_words(world):
    space = align(two(world), [world.folder / "pairs"], hold_out=world.wordlist, preset="paper", refine=2)
    np.testing.assert_allclose(space.fits["de"].map.matrix, world.rotations["de"].T @ world.rotations["en"], atol=1e-4)


def test_refinement_mends_a_noisy_dictionary(world, tmp_path):
    (tmp_path / "de-en.txt").write_text("".join(f"de{n} en{n if n % 2 else n + 200}\n" for n in range(100, 144)))
    (tmp_path / "test.txt").write_text("".join(f"de{n} en{n}\n" for n in range(300, 500)))
    before, after = (
        align(two(world), [tmp_path / "de-en.txt"], tests=[tmp_path / "test.txt"], refine=rounds).precision["de"].csls
        for rounds in (0, 5)
    )
    assert before < 0.8 and after > 0.95


def test_a_bad_alignment_is_named(world, tmp_path, caplog):
    (tmp_path / "de-en.txt").write_text("".join(f"de{n} en{n * 7 % 500}\n" for n in range(500)))
    assert align(two(world), [tmp_path]).precision["de"].csls < 0.1
    assert "German is poorly aligned" in caplog.text


@pytest.mark.parametrize(
    ("name", "line"),
    [("en-de.txt", "en{0} de{0}\r\n\r\n"), ("pairs.csv", "en{0};DE{0}\n"), ("deu-eng.tsv", "de{0}\ten{0}, a phrase\n")],
)
def test_pairs_as_people_save_them(world, tmp_path, name, line):
    (tmp_path / name).write_text("".join(map(line.format, range(40, 500))), encoding="utf-16", newline="")
    assert align(two(world), [tmp_path / name]).precision["de"] == (414, 46, 1.0, 1.0)


def test_a_first_pair_that_looks_like_language_codes(world, tmp_path):
    (tmp_path / "de-en.txt").write_text("som as\n" + "".join(f"de{n} en{n}\n" for n in range(40, 500)))
    assert align(two(world), [tmp_path]).precision["de"].csls == 1


def test_spaces_of_different_widths(world):
    wide = Space(world.spaces["de"].words, np.pad(world.spaces["de"].vectors, [(0, 0), (0, 5)]))
    assert align(two(world) | {"de": wide}, [world.folder / "pairs"]).precision["de"].csls > 0.9


def test_saving_and_noticing_changed_vectors(world, tmp_path):
    write_vectors(world.spaces["de"], tmp_path / "de.vec")
    align({"en": world.files["en"], "de": tmp_path / "de.vec"}, [world.folder / "pairs"]).save(tmp_path / "s.space")
    before = CommonSpace.load(tmp_path / "s.space").lookup("German", ["de99"])
    write_vectors(Space(world.spaces["de"].words, -world.spaces["de"].vectors), tmp_path / "de.vec")
    np.testing.assert_allclose(CommonSpace.load(tmp_path / "s.space").lookup("de", ["de99"]), before, atol=1e-4)
    (tmp_path / "de.vec").unlink()
    with pytest.raises(FramekitError, match="has moved"):
        CommonSpace.load(tmp_path / "s.space")


def test_damaged_and_newer_files(plain, tmp_path):
    plain.save(tmp_path / "s")
    (tmp_path / "cut").write_bytes((tmp_path / "s").read_bytes()[:500])
    with zipfile.ZipFile(tmp_path / "new", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format_version": 99}))
    for name, message in (("cut", "not a whole"), ("new", "newer framekit")):
        with pytest.raises(FramekitError, match=message):
            CommonSpace.load(tmp_path / name)


@pytest.mark.parametrize("name", ["de.vec", "list.xlsx"])
def test_saving_never_replaces_another_kind_of_file(plain, tmp_path, name):
    (tmp_path / "de.vec").write_text("a 1 2\n")
    with zipfile.ZipFile(tmp_path / "list.xlsx", "w") as archive:
        archive.writestr("sheet", "")
    with pytest.raises(FramekitError, match="would be lost"):
        plain.save(tmp_path / name)


def test_mistakes(world, tmp_path):
    (tmp_path / "de-en.txt").write_text("de1 en1\nde2 en2\n")
    counts = Space(Labels(["a"]), np.ones((1, 2)))
    for vectors, options, message in (
        (two(world), {}, "Only 2 of the 2 pairs"),
        (two(world), {"pivot": "fr"}, "pivot fr has no vectors"),
        (two(world), {"refine": -1}, "rounds"),
        ({"en": counts}, {}, "two languages"),
        ({"en": counts, "fr": counts}, {}, "No dictionary leads from French"),
        ({"en": counts, "de": tmp_path / "none.vec"}, {}, "Expected a file of vectors"),
    ):
        with pytest.raises(FramekitError, match=message):
            align(vectors, [tmp_path / "de-en.txt"], **options)


def test_paths_tell_their_language():
    assert list(name_sources(["cc.de.300.vec.gz", "wiki.fr.vec", "Russian=starter", "nb=x"])) == [
        "de",
        "fr",
        "ru",
        "no",
    ]
    with pytest.raises(FramekitError, match="Which language"):
        name_sources(["vectors.vec"])
