import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.text import Text

from framekit import Context, FramekitError, Lexeme, Table, draw_world, find_systems
from framekit.render.land import framed, land


def systems(*words):
    lexemes = [Lexeme(language, str(at)) for at, (language, _) in enumerate(words)]
    return find_systems(Table.from_answers(lexemes, [Context("hand"), Context("arm")], [row for _, row in words]))


def test_each_strategy_has_a_shape_and_the_text_fits_the_width(caplog):
    world = draw_world(
        systems(("Russian", [1, 1]), ("en", [1, 0]), ("en", [0, 1]), ("Hausa", [1, 1]), ("Our village", [1, 1])),
        width="8cm",
    )
    assert world.strategies == {"hand + arm": ["Russian", "Hausa"], "hand | arm": ["en"]}
    assert world.unplaced == ["Our village"] and "Our village" in caplog.text
    figure = world.figure
    assert figure.get_figwidth() * 2.54 == pytest.approx(8)
    assert len({line.get_marker() for line in figure.axes[0].lines} - {"None"}) == 2
    for text in filter(Text.get_text, figure.findobj(Text)):
        assert text.get_fontsize() >= 8 and text.get_window_extent().x1 <= figure.bbox.x1


def test_refusals():
    with pytest.raises(FramekitError, match="known place"):
        draw_world(systems(("Our village", [1, 1])))
    with pytest.raises(FramekitError, match="as in 12cm"):
        draw_world(systems(("Russian", [1, 1])), width="12")


@given(st.lists(st.tuples(st.integers(-180, 180), st.integers(-85, 85)), min_size=1, max_size=12))
def test_every_place_is_in_view(places):
    points, (west, east, south, north), _ = framed(np.array(places, float))
    assert ((points - places) % 360 == 0).all()
    assert (points >= (west, south)).all() and (points <= (east, north)).all()


def test_land_is_where_it_should_be():
    shores = land((330, 690, -60, 85), 0.3)
    moscow, chukotka, atlantic, brazil = (397.6, 55.8), (541.5, 67), (335, 30), (665, -10)
    assert shores.contains_points([moscow, chukotka, atlantic, brazil]).tolist() == [True, True, False, True]
