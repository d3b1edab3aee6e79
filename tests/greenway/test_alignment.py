"""Projectors' corners, nudged into the venue file."""

import pytest

from greenway.errors import InputError
from greenway.venue.alignment import FollowedProjectors, nudge_corner, square_corners
from wall_renderer.projection.projectors import SQUARE

TWO = """# Our hall
[[walls]]
name = "Side"
[[walls]]
name = "Wall 1"

[[walls.projectors]]  # left
view = [0, 0, 0.6, 1]
region = [0, 0, 0.5, 1]

[[walls.projectors]]
view = [0.4, 0, 1, 1]
region = [0.5, 0, 1, 1]
Corners = [
  [0, 0], [1, 0],
  [1, 1], [0, 1],
]

[osc]
port = 7500  # the desk's
"""


@pytest.mark.parametrize(
    ("content", "projector"),
    [
        (TWO.encode(), 0),
        (TWO.replace("\n", "\r\n").encode("utf-16"), 1),
        (b"# Our hall\n[osc]\nport = 7500  # the desk's\n", 0),
        (b"# Our hall\nwalls = [{ size = [640, 360] }]  # the desk's\n", 0),
        (b"# Our hall\n[[WALLS]]\n\n[osc] # the desk's\n", 0),
    ],
)
def test_nudges_add_up_in_the_file_which_keeps_its_comments(tmp_path, content, projector):
    file = tmp_path / "venue.toml"
    file.write_bytes(content)
    followed = FollowedProjectors(file, "Wall 1", ())
    for _ in range(3):
        nudge_corner(file, "wall 1", projector, 2, -0.01, -0.02)
    assert followed()[projector].corners == ((0, 0), (1, 0), (0.97, 0.94), (0, 1))
    assert "# Our hall" in file.read_text() and "# the desk's" in file.read_text()
    assert (b"\r\n" in file.read_bytes()) == (b"\r" in content)
    square_corners(file, "Wall 1", projector)
    assert {each.corners for each in followed()} == {SQUARE}


def test_a_nudge_that_is_wrong_leaves_the_file_and_a_wrong_file_leaves_the_wall(tmp_path, caplog):
    file = tmp_path / "venue.toml"
    file.write_text(TWO)
    for arguments, complaint in (
        (("Wall 1", 0, 0, 0.9, 0.9), "no dent or twist"),
        (("Wall 1", 0, 0, float("nan"), 0), "corners"),
        (("Wall 1", 2, 0, 0.1, 0), "no projector 3"),
        (("Wal", 0, 0, 0.1, 0), 'Did you mean "Wall 1"'),
    ):
        with pytest.raises(InputError, match=complaint):
            nudge_corner(file, *arguments)
    assert file.read_text() == TWO

    followed = FollowedProjectors(file, "Wall 1", ())
    before = followed()
    file.write_text("walls = ")
    assert followed() == followed() == before and len(caplog.records) == 1
