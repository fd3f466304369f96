import pytest
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from framekit.corpus.languages.forms import Forms


@pytest.mark.parametrize("kept", [1, 0.9, 0.001, 0])
def test_the_forms_are_simplemmas_however_much_of_their_cache_is_left(kept, tmp_path, monkeypatch):
    monkeypatch.setenv("FRAMEKIT_CACHE", str(tmp_path))
    Forms("gv")
    (path,) = tmp_path.glob("forms/*")
    whole = path.read_bytes()
    path.write_bytes(whole[: int(kept * len(whole))])
    assert dict(Forms("gv")) == dict(DefaultDictionaryFactory().get_dictionary("gv"))
    assert path.read_bytes() == whole


def test_a_language_that_simplemma_lacks_has_no_forms():
    assert not Forms("kpv") and "ва" not in Forms("kpv")
