"""What a wall makes of a ride on the bus, with no GL."""

import math

import numpy as np
import pytest

from network_layer import Motion
from network_layer.kinds.bus import BUS, BUS_STOP, INVITED, SEATED, Bus
from park_world import default_park
from park_world.bus import line_of
from tests.park_director.bus.terminus import RESTS, Cyclist, Dispatcher
from tests.wall_renderer.viewing.hall import Hall

PARK = default_park()
LINE = line_of(PARK)


def test_a_bus_that_stands_is_drawn_in_its_berth():
    hall = Hall(PARK)
    for number in range(len(LINE.stops)):
        hall.operator.create(BUS, BUS, Motion(), Bus(number, stop=number).properties())
    troupes = hall.after(0.5).scene.bodies.troupes
    buses = [t for t in troupes if t.models[0].figure.name == "hoverbus"]
    for stop in LINE.stops:
        assert min(math.dist(bus.placements[0, :3, 3], stop.berth.position) for bus in buses) < 0.1
    hall.watcher.close()


@pytest.mark.parametrize("nonsense", [1e300, -1e300, -(2**62), "soon", [1], True])
def test_a_wall_draws_on_whatever_a_program_writes_about_a_bus(nonsense):
    hall = Hall(PARK)
    names = ("stop", "left_s", "due_s", "ramp_s", "way_s", "next_s", "leaves_s", "bus_since_s")
    table = dict.fromkeys((*names, "bus_stop", "seats", "sites"), nonsense) | {"gives_way": True}
    rider = hall.rider(at=LINE.stops[0].berth.position)
    hall.operator.change(rider, table | {"bus_stage": "resting"})
    for kind in (BUS, BUS_STOP):
        hall.operator.create(kind, kind, Motion(), table)
    scene = hall.after(0.5).scene
    assert scene.displays and np.isfinite(scene.glows).all()
    hall.watcher.close()


@pytest.mark.long
@pytest.mark.parametrize("size", [(1280, 720), (430, 720)])
def test_a_passenger_is_told_what_to_do_and_has_a_steady_view_with_themselves_in_it(size):
    hall = Hall(PARK, size)
    dispatcher = Dispatcher(hall.venue, PARK)
    dispatcher.order("press", "hold")
    hall.venue.until(dispatcher.are_open, LINE.headway_s)
    bike = Cyclist(hall.venue, PARK)
    hall.after(6)
    bike.put_before(1, 50)
    assert "[no_pedals] [then] [bus]" in hall.says(1.5) and bike.stage == INVITED
    assert "[bus]" in hall.look().scene.displays[0].sign.text

    bike.doing = RESTS
    while bike.stage != SEATED:
        hall.after(1)
    dispatcher.order("press", "depart")
    hall.after(3)
    eyes, aims = [], []
    for reading in hall.readings(LINE.flight_s - 2, 0.5):
        (pane,), seat = reading.scene.panes, np.array(reading.objects[bike.thing.id].position)
        eyes.append(pane.camera.eye)
        aims.append((pane.camera.target - pane.camera.eye) / 10)
        assert pane.sees(seat[None] + (0, 1, 0), 0.0)[0]
    assert np.degrees(np.linalg.norm(np.diff(aims, axis=0), axis=1)).max() < 0.5 * 12
    assert np.linalg.norm(np.diff(eyes, 2, axis=0), axis=1).max() < 0.5**2 * 3
    assert "[pedals] [then] [bicycle]" in hall.says(7)
    hall.watcher.close()
