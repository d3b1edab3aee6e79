"""What a tablet remembers, and a visitor's turn, in simulated time."""

import json
import math

import pytest

from handheld_app.joining.device import Device, screen_density
from handheld_app.joining.memory import Memory, Remembered
from handheld_app.joining.staff import TRIES, StaffGate
from handheld_app.joining.stay import Stay
from handheld_app.translation import language
from network_layer import CHARACTER, PELVIS, Character, HubAddress, Motion
from tests.network_layer.simulation import SimulatedVenue

HUB = HubAddress("192.0.2.7", 7420, f"{'a' * 26}-{'b' * 26}")


def bent(angle_rad):
    return (math.sin(angle_rad / 2), 0.0, 0.0, math.cos(angle_rad / 2))


class Hall:
    def __init__(self):
        self.venue = venue = SimulatedVenue()
        self.operator, self.visitor = venue.station("Ana"), venue.station("Kiosk", "visitor")
        lent = Character(for_visitors=True).properties()
        self.child = venue.result(self.operator.create(CHARACTER, "Kid", Motion(), lent, kept=True))
        self.stay = Stay(
            self.visitor, Memory(None), Device(), lambda: venue.now, language="es", idle_s=15
        )
        venue.after_each_event = self.stay.step
        venue.advance(0.1)
        self.stay.visit.begin()

    def pose(self, station, **angles_rad):
        joints = {name: angle and bent(angle) for name, angle in angles_rad.items()}
        self.venue.result(station.change(self.child, joints=joints))
        self.venue.advance(0.1)

    @property
    def figure(self):
        return self.venue.hub.objects[self.child]

    def angles(self):
        return {name: round(2 * math.asin(x), 2) for name, (x, *_) in self.figure.joints.items()}


@pytest.fixture
def hall():
    return Hall()


def test_a_tablet_left_alone_undoes_its_visitor_and_nobody_else(hall):
    hall.pose(hall.operator, l_elbow=0.1, l_knee=0.2, r_hip=0.9)
    hall.pose(hall.visitor, l_elbow=1.0, r_elbow=1.1, l_knee=None, r_knee=1.2, r_hip=0.8)
    hall.pose(hall.operator, r_knee=0.3, r_hip=0.4)
    hall.pose(hall.visitor, r_hip=1.3, l_elbow=1.4)
    hall.visitor.change(hall.child, {"clip": "dance", "clip_at_s": 5.0, "clip_loops": True})
    kept = hall.visitor.acquire(hall.child, ["skullbase", PELVIS])
    kept.pose({"skullbase": bent(0.5)}, (0.0, -0.2, 0.0))
    hall.stay.choose_language("de")

    hall.venue.advance(16)

    assert hall.angles() == {"l_elbow": 0.1, "l_knee": 0.2, "r_knee": 0.3, "r_hip": 0.4}
    assert (hall.figure.pelvis, hall.figure.holders) == ((0, 0, 0), {})
    assert Character.of(hall.figure) == Character(for_visitors=True)
    assert (language(), hall.stay.visit.begun, hall.stay.memory.now.language) == ("es", False, "")


def test_a_touch_during_the_warning_keeps_the_pose(hall):
    hall.pose(hall.visitor, l_elbow=1.0)
    assert not hall.stay.visit.warning
    hall.venue.advance(12)
    assert hall.stay.visit.warning
    hall.stay.visit.touch()
    hall.venue.advance(4)
    assert (hall.stay.visit.warning, hall.angles()) == (False, {"l_elbow": 1.0})


def test_a_drag_cut_short_by_the_wifi_is_undone_once_the_tablet_is_back(hall):
    hold, link = hall.visitor.acquire(hall.child, ["l_elbow"]), hall.venue.links[hall.visitor]
    for step in range(1, 60):
        hold.pose({"l_elbow": bent(step / 50)})
        hall.venue.advance(0.02)
        if step == 30:
            link.cut()
    hall.venue.advance(16)
    assert (hall.visitor.online, hall.figure.holders) == (False, {})
    assert hall.angles() == {"l_elbow": pytest.approx(0.55, abs=0.06)}

    link.mend()
    hall.venue.until(lambda: not hall.angles())


def test_a_sleeping_tablet_frees_its_locks_at_once_and_stays_away(hall):
    hall.venue.result(hall.visitor.acquire(hall.child, ["l_elbow"]).granted)
    hall.visitor.sleep()
    hall.venue.advance(0.1)
    assert hall.figure.holders == {}
    hall.venue.advance(2)
    assert not hall.visitor.online
    hall.visitor.wake()
    hall.venue.until(lambda: hall.visitor.online)


def test_a_tablet_starts_afresh_when_its_hub_has_another_park(hall):
    stay = Stay(hall.operator, Memory(None), Device(), lambda: 0.0, park_hash=hall.operator.park)
    stay.step()
    assert not stay.over
    hall.operator.park = "another"
    stay.step()
    assert stay.over


def test_guessing_the_staff_code_means_waiting():
    now_s = 0.0
    gate = StaffGate(lambda: "123456", lambda: now_s)
    for typed in (*["000000"] * TRIES, "123456"):
        gate.enter(typed)
        assert not gate.open
    now_s = 61.0
    gate.enter("123456")
    assert gate.open


def test_a_tablet_remembers_its_hub_in_private_until_it_forgets(tmp_path):
    path = tmp_path / "own" / "tablet.json"
    Memory(path).keep(language="de")
    Memory(path).keep_hub(HUB)
    assert (Memory(path).now.hub, path.stat().st_mode & 0o077) == (HUB, 0)
    Memory(path).forget_hub()
    assert Memory(path).now == Remembered(language="de")


@pytest.mark.parametrize(
    "content",
    [
        b'{"version": 1, "ho',
        b"\xff\xfe\x00",
        b"[]",
        b"[" * 100_000,
        b'{"version": 2, "name": "Newer"}',
        b'{"version": 1, "port": "7420"}',
        json.dumps({"version": 1, "name": "x" * 500}).encode(),
    ],
    ids=range(7),
)
def test_a_damaged_memory_does_no_harm(tmp_path, content, caplog):
    (path := tmp_path / "tablet.json").write_bytes(content)
    memory = Memory(path)
    assert memory.now == Remembered() and str(path) in caplog.text
    memory.keep_hub(HUB)
    assert Memory(path).now.hub == HUB


def test_linux_has_its_density_from_the_display(tmp_path):
    # EDID's first detailed timing: 2736 by 1824 pixels on 260 by 173 mm, which is 267 to an inch.
    timing = bytes.fromhex("0000 b0 00 a0 20 00 70 00000000 04 ad 10 000000")
    for name, content in {"card0-DP-1": b"", "card0-eDP-1": bytes(54) + timing}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "edid").write_bytes(content)
    assert screen_density((1824, 2736), tmp_path) == pytest.approx(267 / 160, abs=0.01)
    assert screen_density((1920, 1080), tmp_path) is None
