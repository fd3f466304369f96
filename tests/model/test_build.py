import json
import random
from collections import Counter
from unittest.mock import Mock

import numpy as np
import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from framekit.corpus import pieces, tokens
from framekit.corpus.readers import blocks
from framekit.errors import FramekitError
from framekit.model import build, corpus, ingest
from framekit.model.build import build_model
from framekit.model.model import Model
from framekit.space import counting, panels


def cells(model):
    return {(model.words[row], model.words[column]): n for (row, column), n in model.counts.todok().items()}


def brute_force(documents, window=5, columns=10_000, min_count=1):
    frequency = Counter(word for document in documents for word in document if word)
    rows = [word for word in sorted(frequency, key=lambda w: (-frequency[w], w)) if frequency[word] >= min_count]
    return Counter(
        (word, context)
        for document in documents
        for i, word in enumerate(document)
        for context in document[max(0, i - window) : i] + document[i + 1 : i + 1 + window]
        if word in rows and context in rows[:columns]
    )


def write(folder, documents):
    """Equal documents differ in their last spaces, as identical files would count once."""
    folder.mkdir(exist_ok=True)
    for number, document in enumerate(documents):
        (folder / f"{number}.txt").write_text(" ".join(document) + " " * number, encoding="utf-8")
    return [folder / f"{number}.txt" for number in range(len(documents))]


@pytest.fixture
def documents():
    rng = random.Random(0)
    return [[f"w{int(rng.paretovariate(0.7)) % 50}" for _ in range(300)] for _ in range(4)]


@pytest.fixture
def tiny_shards(monkeypatch):
    """Make every boundary in the pipeline fall inside these small corpora."""
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 60)
    monkeypatch.setattr(ingest, "_ENTRIES_PER_MERGE", 10)
    monkeypatch.setattr(ingest, "_SOURCE_BYTES_PER_TASK", 500)
    monkeypatch.setattr(counting, "_KEYS_IN_PIECE", 2)
    monkeypatch.setattr(counting, "_KEYS_IN_RUN", 70)
    monkeypatch.setattr(counting, "_KEYS_IN_CACHE", 6)
    monkeypatch.setattr(counting, "_KEYS_IN_TABLE", 4)
    monkeypatch.setattr(corpus, "_TOKENS_IN_CACHE", 9)
    monkeypatch.setattr(panels, "_CELLS_AT_ONCE", 5)
    monkeypatch.setattr(pieces, "_UNITS_IN_CACHE", 7)
    monkeypatch.setattr(pieces, "_PIECES_IN_CACHE", 7)
    monkeypatch.setattr(tokens, "_CODES_IN_CACHE", 3)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    texts=st.lists(st.lists(st.sampled_from(["a", "b", "Ab", "ёж", "еж", "x" * 45]), max_size=25), max_size=3),
    options=st.fixed_dictionaries(
        {"window": st.integers(1, 7), "columns": st.integers(1, 6), "min_count": st.integers(1, 3)}
    ),
)
def test_counts_equal_a_brute_force_counter(tiny_shards, tmp_path, texts, options):
    texts = [*texts, *[list("aaab")], [*max(texts, key=len, default=[]), "a"]]
    model = build_model(
        write(tmp_path / "texts", texts), tmp_path / "m", as_is=True, weighting="none", dimensions=0, **options
    )
    assert cells(model) == brute_force(texts, **options)


@pytest.mark.parametrize("all_tokens", [False, True])
def test_the_window_counts_content_words_or_all_tokens(tmp_path, all_tokens):
    (tmp_path / "a.txt").write_text("Острые ножи и он, на льду режут лёд.", encoding="utf-8")
    model = build_model(tmp_path / "a.txt", tmp_path / "m", language="ru", window=2, all_tokens=all_tokens)
    slots = ["острый", "нож", *[None] * 4 * all_tokens, "лёд", "резать", "лёд"]
    assert cells(model) == brute_force([slots], window=2)


def test_workers_give_the_same_files(tmp_path, documents, monkeypatch):
    monkeypatch.setattr(build, "_BYTES_PER_WORKER", 1)
    monkeypatch.setattr(ingest, "_SOURCE_BYTES_PER_TASK", 1)
    texts = write(tmp_path / "texts", documents)
    one, two = (build_model(texts, tmp_path / str(n), as_is=True, workers=n).path for n in (1, 2))
    for file in one.rglob("*.*"):
        assert file.read_bytes() == (two / file.relative_to(one)).read_bytes(), file


def test_one_large_file_is_shared_among_workers(tmp_path, documents, tiny_shards, monkeypatch):
    from contextlib import nullcontext

    from framekit.model.workers import Workers

    monkeypatch.setattr(ingest, "_SHARED_SOURCE_BYTES", 1)
    monkeypatch.setattr(build, "start_workers", lambda *_: nullcontext(Workers(3)))
    model = build_model(write(tmp_path / "texts", documents[:1]), tmp_path / "m", as_is=True)
    assert cells(model) == brute_force(documents[:1])


def test_added_texts_give_the_model_of_all_without_the_old_files(tmp_path, documents, tiny_shards):
    texts = write(tmp_path / "texts", documents)
    whole = build_model(texts, tmp_path / "whole", as_is=True, window=2, columns=9)
    build_model(texts[:2], tmp_path / "grown", as_is=True, window=2, columns=9)
    texts[0].unlink()
    grown = build_model(texts[1:], tmp_path / "grown", add=True)
    assert cells(grown) == cells(whole) == brute_force(documents, window=2, columns=9)
    np.testing.assert_array_equal(grown.space.vectors, whole.space.vectors)


def test_an_interrupted_build_keeps_the_old_model_and_resumes(tmp_path, documents, tiny_shards, monkeypatch):
    texts = write(tmp_path / "texts", documents)
    before = cells(build_model(texts[:1], tmp_path / "m", as_is=True))
    parsed, split = [], ingest.split_at_spaces

    def counted(text):
        parsed.append(text)
        if len(parsed) == 30:
            raise KeyboardInterrupt
        return split(text)

    monkeypatch.setattr(ingest, "split_at_spaces", counted)
    with pytest.raises(KeyboardInterrupt):
        build_model(texts, tmp_path / "m", as_is=True)
    assert cells(Model(tmp_path / "m")) == before
    assert cells(build_model(texts, tmp_path / "m", as_is=True)) == brute_force(documents)
    assert parsed.count(parsed[0]) == parsed.count(parsed[25]) == 1
    assert [path.name for path in (tmp_path / "m").glob("data-*")] == ["data-2"]


def test_a_full_disk_keeps_the_unfinished_work(tmp_path, documents, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(np, "save", full)
    with pytest.raises(FramekitError, match="No space left"):
        build_model(write(tmp_path / "texts", documents), tmp_path / "m", as_is=True, workers=1)
    assert (tmp_path / ".m.unfinished" / "work").is_dir()


def test_a_full_disk_keeps_the_old_model(tmp_path, documents, monkeypatch, cli):
    texts = write(tmp_path / "texts", documents)
    before = cells(build_model(texts[:1], tmp_path / "m", as_is=True))

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(
            build.store,
            "write_text",
            lambda path, text, private: (
                full() if "manifest" in path.name else (path.parent.mkdir(exist_ok=True), path.write_text(text))
            ),
        )
        assert "No space left" in cli("build", *texts, "--as-is", "-o", tmp_path / "m", fails=True).stderr
    assert cells(Model(tmp_path / "m")) == before
    assert cells(build_model(texts, tmp_path / "m", as_is=True)) == brute_force(documents)


@pytest.mark.skipif(not hasattr(psutil.Process, "memory_maps"), reason="the system does not list mapped files")
@pytest.mark.parametrize("dimensions", [0, 5])
def test_nothing_is_mapped_when_the_folder_moves_as_windows_would_refuse(tmp_path, documents, monkeypatch, dimensions):
    mapped, publish = [], build.store.publish

    def watched(*arguments):
        mapped.append([part.path for part in psutil.Process().memory_maps() if ".m.unfinished" in part.path])
        publish(*arguments)

    monkeypatch.setattr(build.store, "publish", watched)
    build_model(write(tmp_path / "texts", documents), tmp_path / "m", as_is=True, dimensions=dimensions)
    assert not [path for path in mapped[0] if path.startswith(str(tmp_path))]


def test_a_build_interrupted_while_counting_reads_nothing_again(tmp_path, documents, tiny_shards, monkeypatch):
    texts = write(tmp_path / "texts", documents)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(counting.WindowCounter, "counts", Mock(side_effect=KeyboardInterrupt))
        build_model(texts, tmp_path / "m", as_is=True)
    monkeypatch.setattr(ingest, "split_at_spaces", Mock(side_effect=AssertionError))
    assert cells(build_model(texts, tmp_path / "m", as_is=True)) == brute_force(documents)


def test_a_second_run_at_once_is_refused(tmp_path, documents):
    with build.store.workspace(tmp_path / "m", "another plan"), pytest.raises(FramekitError, match="Another run"):
        build_model(write(tmp_path / "texts", documents), tmp_path / "m", as_is=True)


def test_a_folder_of_other_files_is_never_replaced(tmp_path, documents):
    texts = write(tmp_path / "texts", documents)
    with pytest.raises(FramekitError, match="not a model"):
        build_model(texts, tmp_path / "texts", as_is=True)
    assert all(text.exists() for text in texts)


def test_a_model_inside_its_corpus_is_not_read_as_text(tmp_path, documents):
    write(tmp_path, documents)
    for _ in range(2):
        assert cells(build_model(tmp_path, tmp_path / "m", as_is=True)) == brute_force(documents)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", ["--as-is"], "corpus is empty"),
        ("и, но...", ["--lang", "ru"], "corpus is empty"),
        ("sharp knife", [], "--lang"),
        ("sharp knife", ["--lang", "xx"], "no lemmatiser"),
        ("sharp knife", ["--as-is", "--window", "0"], "window must be between"),
        ("sharp knife", ["--as-is", "--weighting", "tfidf"], "Choose from"),
        ("sharp knife", ["--as-is", "--encoding", "utf-99"], "Unknown encoding"),
        ("The sharp knife lay on the table.", ["--lang", "ru"], "not seem to be in Russian"),
    ],
)
def test_mistakes_are_explained(tmp_path, cli, text, options, message):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert message in cli("build", tmp_path / "a.txt", *options, "-o", tmp_path / "m", fails=True).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_another_language_in_the_same_script_is_questioned(tmp_path, cli):
    (tmp_path / "a.txt").write_text("Terävä veitsi leikkaa leipää, mutta tylsä veitsi ei leikkaa.", encoding="utf-8")
    assert "not seem to be in English" in cli("build", tmp_path / "a.txt", "--lang", "en", "-o", tmp_path / "m").stderr


def test_damaged_and_newer_models_are_named(tmp_path, documents):
    folder = build_model(write(tmp_path / "texts", documents), tmp_path / "m", as_is=True).path
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "data-1/vectors.npy").write_bytes(b"cut short")
    for content, message in [
        (manifest, "damaged"),
        ([], "damaged"),
        (manifest | {"format_version": 3}, "a newer framekit"),
    ]:
        (folder / "manifest.json").write_text(json.dumps(content))
        with pytest.raises(FramekitError, match=message):
            Model(folder)
