"""Every simulated radio device and hand control drives a real `greenway bike`, and is cut off."""

from contextlib import ExitStack

import pytest

from bike_station.bluetooth.simulated import CountingSensor, FitnessMachine, SteeringPlate
from bike_station.inputs.simulated import SimulatedEventDevice
from tests.venue.running import RunningVenue, quoted

pytestmark = pytest.mark.timeout(400)

KEY_KP5, KEY_KP0, ABS_RZ = 76, 82, 5
BARE = 'osc.enabled = false\naudio.output = "off"\nwalls = []\ntablets = []\ncharacters = []\n'


class Hall(ExitStack):
    def __init__(self, folder, *bikes):
        super().__init__()
        entries = "".join(f"[[bikes]]\n{bike}\n" for bike in bikes)
        self.venue = self.enter_context(RunningVenue(folder, BARE + entries))
        self.venue.start()
        self.park = self.enter_context(self.venue.connect())

    def rider(self, bike):
        def find():
            return [rider for rider in self.park.objects("rider") if rider.name == f"Bike {bike}"]

        return self.venue.until(find)[0]

    def until(self, bike, key, is_right=bool):
        self.venue.until(lambda: is_right(self.rider(bike).properties.get(key, 0)))

    def until_riding(self, bike):
        self.until(bike, "power_w", lambda power_w: power_w > 40)
        self.venue.until(lambda: self.rider(bike).speed_m_s > 2)

    def until_off(self, bike, key):
        self.until(bike, key, lambda value: not value)


@pytest.mark.long
def test_a_smart_bike_and_its_keypad_are_cut_off_come_back_and_are_left_light(tmp_path, air):
    trainer, keypad = FitnessMachine("F0:00:00:00:00:01"), SimulatedEventDevice(tmp_path / "keys")
    trainer.cadence_rpm = 80

    def ride():
        air.switch_on(trainer)
        keypad.press(KEY_KP0)
        hall.until_riding(1)
        hall.until(1, "talking")
        hall.venue.until(lambda: trainer.target.get("crr"))
        assert [request[0] for request in list(trainer.requests)[:3]] == [0x00, 0x07, 0x11]

    entry = f'protocol = "ftms"\nid = "{trainer.address}"\nkeypad = {quoted(keypad.path)}'
    with Hall(tmp_path, entry) as hall:
        ride()
        air.switch_off(trainer)
        keypad.unplug()
        hall.until_off(1, "power_w")
        hall.until_off(1, "talking")

        trainer.requests.clear()
        trainer.target = {}
        keypad.plug_in()
        ride()
        keypad.tap(KEY_KP5)
        hall.until(1, "bell_at_s")
        assert hall.venue.restarts == 0
    assert trainer.target["grade_pct"] == trainer.target["crr"] == 0
    keypad.unplug()


@pytest.mark.long
def test_sensors_and_a_sterzo_are_cut_off_and_come_back(tmp_path, air):
    sensors = [
        CountingSensor("cps", "F0:00:00:00:00:01"),
        CountingSensor("csc", "F0:00:00:00:00:02"),
    ]
    machines = [*sensors, plate := SteeringPlate("F0:00:00:00:00:03")]
    bikes = [f'protocol = "{sensor.protocol}"\nid = "{sensor.address}"' for sensor in sensors]
    with Hall(tmp_path, f'{bikes[0]}\nsterzo = "{plate.address}"', bikes[1]) as hall:
        for _ in range(2):
            for machine in machines:
                machine.cadence_rpm = 80
                air.switch_on(machine)
            hall.until_riding(1)
            hall.until_riding(2)
            hall.until(1, "steers")
            for machine in machines:
                air.switch_off(machine)
            hall.until_off(1, "power_w")
            hall.until_off(2, "power_w")
            hall.until_off(1, "steers")
        assert hall.venue.restarts == 0


@pytest.mark.long
def test_two_controllers_alike_keep_their_bikes_whichever_is_plugged_in_first(tmp_path):
    pads = [SimulatedEventDevice(tmp_path / socket) for socket in ("usb-1", "usb-2")]
    bikes = [f'protocol = "controller"\ncontroller = {quoted(pad.path)}' for pad in pads]
    with Hall(tmp_path, *bikes) as hall:
        for bike, other in ((1, 2), (2, 1)):
            pads[bike - 1].move(ABS_RZ, 255)
            hall.until_riding(bike)
            assert not hall.rider(other).properties.get("power_w")
            for pad in pads:
                pad.unplug()
            hall.until_off(bike, "power_w")
            for pad in reversed(pads):
                pad.plug_in()
        assert hall.venue.restarts == 0
    for pad in pads:
        pad.unplug()


@pytest.mark.long
def test_a_bike_whose_station_is_killed_is_taken_up_again(tmp_path, air):
    trainer = FitnessMachine("F0:00:00:00:00:01")
    trainer.cadence_rpm = 80
    air.switch_on(trainer)
    with Hall(tmp_path, f'protocol = "ftms"\nid = "{trainer.address}"') as hall:
        hall.until_riding(1)
        hall.venue.kill(*hall.venue.parts("bike"))
        hall.venue.until(lambda: trainer.requests.count(b"\x00") == 2)
        hall.until_riding(1)


@pytest.mark.long
def test_the_simulated_protocols_ride_from_a_venue_file(tmp_path):
    bikes = [f'protocol = "simulated-{name}"' for name in ("ftms", "cps", "csc")]
    with Hall(tmp_path, *bikes) as hall:
        for bike in (1, 2, 3):
            hall.until_riding(bike)
