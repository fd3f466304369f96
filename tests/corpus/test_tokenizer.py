import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.corpus import pieces
from framekit.corpus.languages import get_language
from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokenizer import _spaced, split_at_spaces, tokenize
from framekit.text import clean


def spelled(tokens):
    return tokens.tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("«Кто-то», — сказал он...", "« Кто-то » , — сказал он ..."),
        ("о\u0301ст\u00adрый\u00a0но\ufeffж", "острый нож"),
        ("е\u0308ж и\u0306од e\u0301pe\u0301e", "ёж йод épée"),
        ("well-\nknown\nsaw\n \nNext--yes", f"well-known saw {SENTENCE_MARK} Next -- yes"),
        ("ост- \n  рый -\nнож", "ост-рый - нож"),
        ("", ""),
    ],
)
def test_raw_text(text, expected):
    assert spelled(tokenize(text)) == expected.split()


@given(st.text("ab,-й\u0301 \n\t\u00a0\u2028\x85\ufeff"))
def test_as_is_equals_pythons_split(text):
    assert spelled(split_at_spaces(text)) == clean(text).split()


@given(st.text("gЯ1,.-' \U0001f600\u00a0"))
def test_no_character_is_lost(text):
    assert "".join(spelled(tokenize(text))) == "".join(text.split())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_cutting_off_punctuation_first_changes_no_token(language):
    signs = [*"alsя1.,-'’\"«—…(!_*=¹`·\0\u0301\u05f3\u200b\u00a0😀𝐚ﬁ", "n't", "<i>", "[1]", "qu", "-il", "abc", ".."]
    rng, clitics = random.Random(0), get_language(language).clitics
    words = ["".join(rng.choices(signs, k=rng.randint(1, 7))) for _ in range(5000)]
    expected = [token for word in words for token in _spaced(clean(word) + "\n", clitics).split()]
    assert spelled(tokenize(" ".join(words), clitics)) == expected


def test_pieces_that_share_a_hash_or_a_long_start_stay_apart(monkeypatch):
    monkeypatch.setattr(pieces, "_PIECES_IN_CACHE", 3)
    monkeypatch.setattr(pieces, "_MIXERS", pieces._MIXERS * 0)
    rng = random.Random(0)
    words = [start + end for start in ("", "a" * 14, "\uffff" * 15) for end in ("", "a", "b", "\0", "\0\0", "aa", "ab")]
    text = rng.choices(words, k=2000)
    codes, lines = pieces.pieces_of(" ".join(text))
    assert pieces.as_strings(lines).take(codes).tolist() == text
    assert codes.max() < len(text) - 1
