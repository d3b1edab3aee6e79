"""Makers' models, added to a running park."""

import itertools
import json
import math

import numpy as np
import pytest

import greenway
from network_layer import Furnishings
from park_world import default_park
from tests.greenway.boxes import write_box
from tests.network_layer.loopback import LoopbackHub, eventually
from tests.park_world.yard import LEVEL_M, yard


@pytest.fixture
def hub():
    with LoopbackHub() as running:
        yield running


@pytest.fixture
def park(hub):
    token = hub.credentials.tokens["operator"]
    with greenway.connect(hub=f"127.0.0.1:{hub.port}", token=token) as connection:
        yield connection


def furnished(furnishings, count):
    return eventually(lambda: len(furnishings.park.added) == count and furnishings.park)


def test_a_model_is_solid_for_as_long_as_it_is_there(hub, park, tmp_path):
    furnishings = Furnishings(hub.station("bike"), yard())
    park.add_model("Crate", write_box(tmp_path / "a.gltf", (2, 1, 1)), position=(0, 2, 90), scale=2)

    def ridden_to():
        return furnishings.park.move("park", (0, LEVEL_M, 80), (0, 20), 0.45).position[2]

    furnished(furnishings, 1)
    assert ridden_to() == pytest.approx(89 - 0.5, abs=0.01)
    park.move("Crate", heading_rad=math.pi / 2)
    eventually(lambda: ridden_to() == pytest.approx(88 - 0.5, abs=0.01))
    park.delete("Crate")
    furnished(furnishings, 0)
    assert ridden_to() == pytest.approx(100)


def test_a_ramp_that_a_maker_adds_is_ridden_up(hub, park, tmp_path):
    ramp = write_box(tmp_path / "ramp.gltf", (4, 1, 10), wedge=True)
    park.add_model("Ramp", ramp, position=(0, LEVEL_M + 0.5, 90))
    park.add_model(
        "Mist", write_box(tmp_path / "a.gltf", (9, 9, 1)), position=(0, 1, 83), solid=False
    )
    with_ramp = furnished(Furnishings(hub.station("bike"), yard()), 1)
    end = with_ramp.move("park", (0, LEVEL_M, 80), (0, 13), 0.45).position
    assert end == pytest.approx((0, LEVEL_M + 0.8, 93), abs=0.001)


def test_models_find_room_on_the_ground_clear_of_the_path_and_each_other(park, tmp_path):
    box, world = write_box(tmp_path / "a.gltf", (2, 3, 2)), default_park()
    added = [park.add_model(f"Box {n}", box) for n in range(3)]
    added.append(park.add_model("Exhibit", box, at="Museum", scale=0.5))
    assert [each.parent for each in added] == ["park"] * 3 + ["museum"]
    for one, other in itertools.combinations(added[:3], 2):
        assert math.dist(one.position, other.position) > 2 * math.sqrt(2)
    for each in added[:3]:
        x, y, z = each.position
        assert y - 1.5 == pytest.approx(world.grounded((x, z))[1], abs=0.1)
        assert abs(world.loop.survey(x, z)[1]) > 3 and math.dist((x, z), world.start.xz) < 80
    assert world.locales["museum"].clearance_m(np.array(added[3].position)) > 0.7


def test_a_model_still_rests_on_the_ground_when_it_is_resized_or_moved(park, tmp_path):
    box, world = write_box(tmp_path / "a.gltf", (2, 2, 2)), default_park()
    park.add_model("Box", box, position=(30, -80))
    assert park.add_model("Box", box, scale=5).position[1] == pytest.approx(
        world.grounded((30, -80))[1] + 5, abs=0.01
    )
    assert park.move("Box", (0, 100)).position[1] == pytest.approx(
        world.grounded((0, 100))[1] + 5, abs=0.01
    )


def test_a_model_that_is_put_on_a_lake_floats(park, tmp_path):
    heights = default_park().land.heights
    x, z = (float(axis.flat[heights.values.argmin()]) for axis in heights.nodes())
    boat = park.add_model("Boat", write_box(tmp_path / "a.gltf", (1, 1, 3)), position=(x, z))
    assert boat.position[1] == pytest.approx(0.5)


def test_the_command_adds_replaces_lists_and_removes(command, address, park, tmp_path):
    box = write_box(tmp_path / "statue.gltf", (1, 1, 1))
    assert command("model", "add", box, "--position", 3, -4, "--height", 9, *address)[0] == 0
    assert command("model", "add", box, "--scale", 2, *address)[0] == 0
    listed = json.loads(command("model", "list", "--json", *address)[1])
    assert listed == {"models": [{"name": "statue", "locale": "park", "position": [3, 9, -4]}]}
    assert park.find("statue").properties["scale"] == 2
    assert command("model", "remove", "Statue", *address)[0] == 0
    eventually(lambda: not park.objects())


@pytest.mark.parametrize(
    ("spoil", "more", "cause"),
    [
        (lambda text: text[:200], (), "line 1"),
        (lambda text: "solid ascii", (), "this is not glTF"),
        (lambda text: text.replace('"count": 36', '"count": 999'), (), "accessors[0]"),
        (lambda text: text.replace('"mesh": 0, ', ""), (), "no triangles"),
        (lambda text: text, ("--scale", 1000), "the limit is 200 m"),
    ],
)
def test_a_bad_model_is_refused_by_name(command, address, park, tmp_path, spoil, more, cause):
    box = write_box(tmp_path / "statue.gltf", (1, 1, 1))
    box.write_text(spoil(box.read_text()))
    status, _, error = command("model", "add", box, *more, *address)
    assert status == 2 and "statue.gltf" in error and cause in error
    assert park.objects() == []


def test_a_model_does_not_replace_a_character_or_go_nowhere(park, tmp_path):
    box = write_box(tmp_path / "a.gltf", (1, 1, 1))
    park.create("character", "Guide")
    for name, options, said in (
        ("guide", {}, "name of a character"),
        ("Box", {"at": "musuem"}, 'Did you mean "museum"'),
        ("Box", {"position": (5000, 0)}, "outside the park"),
        ("Box", {"at": "lodge", "position": (200, 200)}, "lodge has no floor at 200 200"),
        ("", {}, "needs a name"),
    ):
        with pytest.raises(greenway.InputError, match=said):
            park.add_model(name, box, **options)
