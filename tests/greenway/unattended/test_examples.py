import json
import shutil

import pytest

from tests.checkout import EXAMPLES
from tests.greenway.relay.real_relay import RealRelay, free_ports


@pytest.mark.long
def test_the_two_cities_are_valid_once_they_are_invited(command, tmp_path):
    shutil.copytree(
        EXAMPLES / "two-cities",
        folder := tmp_path / "cities",
        ignore=shutil.ignore_patterns("*.invitation", "*.data"),
    )
    assert "berlin.invitation" in command("check", folder / "berlin.toml")[2]
    with RealRelay(folder) as relay:
        relay.start("--port", *free_ports()).wait_until_up()
        for city, zone in (("berlin", "Europe/Berlin"), ("lima", "America/Lima")):
            relay.invite(city)
            status, output, _ = command("check", folder / f"{city}.toml", "--json")
            assert (status, json.loads(output)["relay"]["time_zone"]) == (0, zone)
