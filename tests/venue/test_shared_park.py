"""Three venues and a real relay, worked through a tablet's touches and seen on a wall."""

import pytest

from network_layer.client.partners import city_of
from network_layer.kinds.venues import Partner, partner_id
from tests.venue.shared_park import Loopback, SharedPark

pytestmark = pytest.mark.timeout(400)


@pytest.mark.long
def test_a_tablet_in_one_venue_poses_a_figure_of_a_second_on_the_wall_of_a_third(tmp_path, capfd):
    with Loopback() as network, SharedPark(tmp_path, network) as park:
        park.start()
        park.raise_an_arm("l")
        assert city_of(park.witnesses["Cusco"], park.figure_in("Cusco")) == "Bergen"
        assert park.figure_in("Bergen").holders["l_shoulder"].name == "Ada"
        park.tablet.lift()
        park.riders_meet_in_the_plaza()
        park.until(lambda: park.copies_agree() and not park.figure_in("Cusco").holders)
        assert set(park.relays[0].states().values()) == {"in the park"}

        park.relays[0].command("remove", "bergen")
        park.until(lambda: park.partners_of("Cusco") == {"Accra"} and not park.figure_in("Cusco"))
        bergen = park.witnesses["Bergen"]
        park.until(lambda: "removed" in Partner.of(bergen.get(partner_id(bergen.venue))).problem)
        assert park.figure_in("Bergen")
        assert capfd.readouterr().err.count("the venue was removed") == 1
        assert not any(venue.restarts for venue in park.venues.values())
