"""`greenway show`, and the `[osc]` table."""

import json

import pytest

from character_data import Figure, standard_skeleton
from greenway.errors import InputError
from greenway.venue.reading import read_venue
from tests.greenway.test_among_venues import command
from tests.network_layer.loopback import LoopbackHub, add_character


def test_each_action_sets_its_part_of_the_show_and_prints_the_whole(capsys):
    with LoopbackHub() as hub:
        add_character(hub.station("Staff"), "Guide", Figure("", standard_skeleton(1), ()))
        for line in ("calm", "volume 0.4", "hour 19:30", "stage guide", "camera 2 Eyes"):
            assert command(hub, f"show {line}") == 0
        for line, status, complaint in (
            ("hour 25", 2, "from 0 to 24"),
            ("stage gide", 2, 'Did you mean "Guide"?'),
            ("align", 1, "technician"),
        ):
            assert command(hub, f"show {line}") == status
            assert complaint in capsys.readouterr().err
        assert command(hub, "show hide-remote on --json") == 0
    assert json.loads(capsys.readouterr().out) == {
        **{"calm": True, "hides_remote": True, "volume": 0.4, "hour": 19.5, "hours": "open"},
        **{"aligning": False, "stage": "Guide", "place": "auto", "cameras": {"2": "eyes"}},
    }


@pytest.mark.parametrize(
    ("target", "complaint"),
    [
        ("192.0.2.7", "its port"),
        ("desk:9000", "addresses such as"),
        ("224.0.0.1:9000", "single machines"),
        ("127.0.0.1:7421", "the park's own"),
    ],
)
def test_a_target_that_cannot_work_is_refused_with_its_line(tmp_path, target, complaint):
    with pytest.raises(InputError, match=rf"line 2: osc\.targets.*{complaint}"):
        read_venue(tmp_path / "venue.toml", f'[osc]\ntargets = ["{target}"]')
