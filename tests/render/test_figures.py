import pytest
from matplotlib.figure import Figure

from framekit.errors import FramekitError
from framekit.render.figures import save_figure, style, svg_text
from framekit.render.fonts import letter_width
from framekit.render.lettering import text_width

TEXT = "$5 <острый> wŏł’ǝk 锋利 $"


@pytest.fixture(scope="module")
def figure():
    with style():
        figure = Figure(figsize=(3, 1))
        figure.text(0.1, 0.5, TEXT)
        figure.text(0.1, 0.2, TEXT, weight="bold")
    return figure


def test_text_stays_text(figure):
    assert "$5 &lt;острый&gt; wŏł’ǝk 锋利 $" in svg_text(figure)


def test_cyrillic_ipa_and_chinese_have_glyphs():
    assert all(letter_width(letter) for letter in TEXT)


@pytest.mark.parametrize("suffix", [".svg", ".png", ".pdf"])
def test_the_same_figure_gives_the_same_bytes(figure, tmp_path, suffix, caplog):
    for name in "ab":
        save_figure(figure, tmp_path / f"{name}{suffix}")
    assert (tmp_path / f"a{suffix}").read_bytes() == (tmp_path / f"b{suffix}").read_bytes()
    assert not caplog.messages


def test_an_unknown_extension_is_refused(figure, tmp_path):
    with pytest.raises(FramekitError, match="must end in"):
        save_figure(figure, tmp_path / "a.doc")


@pytest.mark.parametrize("bold", [False, True])
def test_text_is_as_wide_as_matplotlib_sets_it(bold):
    assert text_width(TEXT, 1, bold=bold) == pytest.approx(sum(letter_width(one, bold) for one in TEXT), abs=0.01)
