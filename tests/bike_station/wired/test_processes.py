"""Each simulated make drives a real `greenway bike` process."""

import json
import subprocess
from contextlib import closing

import pytest

from bike_station.wired.fec.simulated import MADE_UP_KEY
from bike_station.wired.makes import SERIAL_MAKES
from network_layer import RIDER
from tests.network_layer.loopback import LoopbackHub, eventually
from tests.venue.running import GREENWAY, PATIENCE_S, quoted

FEC_KEYS = 'id = 4711\nnetwork_key_file = "ant.key"\n'


@pytest.mark.long
def test_every_make_rides_is_unplugged_comes_back_and_is_left_at_its_lightest(tmp_path):
    (tmp_path / "ant.key").write_text(MADE_UP_KEY.hex())
    (tmp_path / "venue.toml").write_text(
        "".join(
            f'[[bikes]]\nname = "{make.name}"\nprotocol = "{make.name}"\nfigure = "rider"\n'
            f"port = {quoted(tmp_path / make.name)}\n{FEC_KEYS if make.name == 'fec' else ''}"
            for make in SERIAL_MAKES
        )
    )
    with LoopbackHub() as hub, (tmp_path / "log").open("w") as log:
        wall = hub.station("wall")
        command = [*GREENWAY, "bike", tmp_path / "venue.toml", "--hub", f"127.0.0.1:{hub.port}"]
        command += [f"--token={hub.address().token}", "--name"]
        stations = [subprocess.Popen([*command, make.name], stderr=log) for make in SERIAL_MAKES]
        for station in stations:
            hub.callback(station.wait)
            hub.callback(station.kill)

        def until_all(condition):
            def hold():
                return [condition(rider.motion) for rider in wall.objects(RIDER)] == [True] * 4

            eventually(hold, PATIENCE_S)

        def plug_in_and_ride():
            bikes = [make.terminal(link=tmp_path / make.name) for make in SERIAL_MAKES]
            least = [hub.enter_context(closing(bike)).console.commanded for bike in bikes]
            for bike in bikes:
                bike.cadence_rpm = 85
            until_all(lambda motion: motion.phase_rad_s > 8 and motion.speed_m_s > 1)
            pairs = list(zip(bikes, least, strict=True))
            eventually(lambda: all(bike.console.commanded > load for bike, load in pairs))
            return pairs

        for bike, _ in plug_in_and_ride():
            bike.close()
        until_all(lambda motion: motion.phase_rad_s == 0)
        pairs = plug_in_and_ride()

        for station in stations:
            station.terminate()
        assert [station.wait(PATIENCE_S) for station in stations] == [0] * 4
        assert all(bike.console.commanded == load for bike, load in pairs)
    logged = (tmp_path / "log").read_text()
    assert MADE_UP_KEY.hex() not in logged and "Traceback" not in logged


@pytest.mark.long
def test_the_benchmark_measures_every_make():
    command = [*GREENWAY, "bench", "bike", "--quick", "--json"]
    figures = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    devices = figures["devices"]
    assert devices.keys() == {make.name for make in SERIAL_MAKES}
    assert all(each["changes"] >= 3 and each["with_gap_ms_p50"] > 0 for each in devices.values())
    key = "slope_to_resistance_ms_p95"
    assert figures[key] == max(each[key] for each in devices.values())
