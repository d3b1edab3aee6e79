"""One view over several projectors, checked in the pixels that each is sent."""

import numpy as np
import pytest

from greenway.errors import InputError
from greenway.venue.reading import read_venue
from wall_renderer import Projector, Screen
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.programs import Unit
from wall_renderer.gpu.textures import Target
from wall_renderer.projection.projectors import spanning
from wall_renderer.projection.screen import ScreenSettings


def sent(projectors, size, paint):
    """`paint(x, y)` gives the grey of the view at shares of it. This gives the output's."""
    with Screen(ScreenSettings(size, headless=True, projectors=tuple(projectors))) as screen:
        target = Target(screen.size, depth=False)
        x, y = np.meshgrid(*((np.arange(side) + 0.5) / side for side in screen.size))
        grey = (paint(x, y) + 0 * x).astype(np.uint8)
        target.texture.replace(np.dstack([grey[::-1]] * 4), Unit.IMAGE)
        screen.compose(target)
        return np.asarray(screen.picture())[..., 0].astype(float), screen.size


@pytest.mark.parametrize("gammas", [(2.2, 2.2), (1.8, 2.6)])
def test_the_light_of_two_projectors_adds_up_evenly_where_they_overlap(gammas):
    views = ((0, 0, 0.6, 1), (0.4, 0, 1, 1))
    projectors = [Projector(views[n], display=n + 1, gamma=gammas[n]) for n in (0, 1)]
    pixels, size = sent(projectors, (600, 100), lambda x, y: 255)
    assert size == (500, 100)
    left, right = (pixels[:, :300] / 255) ** gammas[0], (pixels[:, 300:] / 255) ** gammas[1]
    wall = np.pad(left, ((0, 0), (0, 200))) + np.pad(right, ((0, 0), (200, 0)))
    assert np.abs(wall - 1).max() < 0.015
    assert left[:, -1].max() < 0.001 and (np.diff(left[0]) <= 0).all()


def test_four_projectors_in_a_square_add_up_evenly_in_the_middle_too():
    corners = [(x, y) for x in (0, 1) for y in (0, 1)]
    projectors = [
        Projector(
            (0.4 * x, 0.4 * y, 0.6 + 0.4 * x, 0.6 + 0.4 * y),
            region=(x / 2, y / 2, (x + 1) / 2, (y + 1) / 2),
        )
        for x, y in corners
    ]
    light, wall = (
        (sent(projectors, (240, 240), lambda x, y: 200)[0] / 200) ** 2.2,
        np.zeros((200, 200)),
    )
    for x, y in corners:
        wall[80 * y :, 80 * x :][:120, :120] += light[120 * y :, 120 * x :][:120, :120]
    assert np.abs(wall - 1).max() < 0.025


def test_the_middle_of_a_warped_picture_lands_where_its_diagonals_cross():
    keystone = Projector(corners=((0.25, 0.1), (0.75, 0.1), (1.0, 1.0), (0.0, 1.0)))
    pixels, _ = sent([keystone], (400, 400), lambda x, y: 100 + 60 * (x > 0.5) + 90 * (y > 0.5))
    # The diagonals of a trapezium cut each other in the ratio of its parallel sides, here 1 to 2.
    row = round(400 * (0.1 + 0.9 / 3))
    assert pixels[row - 3 : row + 4 : 6, 197:204:6].tolist() == [[100, 160], [190, 250]]
    assert not pixels[:39].any() and not pixels[45, :95].any() and pixels[45, 101:299].all()


def test_aligning_again_and_again_leaks_nothing():
    def held():
        kinds = gl.glIsProgram, gl.glIsShader, gl.glIsTexture, gl.glIsBuffer
        return [sum(bool(exists(name)) for name in range(1, 200)) for exists in kinds]

    with Screen(ScreenSettings((64, 64), headless=True)) as screen:
        picture, counts = Target(screen.size, depth=False), []
        for step in range(4):
            screen.aim([Projector(corners=((0.05 * step, 0), (1, 0), (1, 1), (0, 1)))])
            screen.compose(picture)
            counts.append(held())
    assert counts[1:] == counts[:1] * 3


def test_one_window_spans_displays_of_different_sizes_on_either_side_of_the_first():
    assert spanning([(1920, 0, 1280, 800), (-1024, 100, 1024, 768)]) == (-1024, 0, 4224, 868)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            "corners = [[0,0],[1,0],[0,1],[1,1]]",
            r"line 4: walls\[1\].projectors\[0\].corners.*twist",
        ),
        ("corners = [[0,0],[1,0],[1,1]]", "list of 4"),
        ("view = [0.6, 0, 0.4, 1]", "left, top, right, bottom"),
        ("view = [0, 0, 0.5, 1]", r"no view covers the point \[0.75, 0.5\]"),
        ("display = 1\n[[walls.projectors]]", r"projectors\[1\].display must be given for every"),
        ("[[walls.projectors]]", r"line 4: .*would draw over projectors\[0\]"),
        ("[[walls]]\nbikes = [1, 2]", r"walls\[2\].bikes names bike 2"),
    ],
)
def test_a_mistake_in_a_walls_keys_is_refused_with_its_line(keys, message, tmp_path):
    (tmp_path / "venue.toml").write_text(f"[[walls]]\n[[walls]]\n[[walls.projectors]]\n{keys}")
    with pytest.raises(InputError, match=message):
        read_venue(tmp_path / "venue.toml")
