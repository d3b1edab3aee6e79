import pytest

from avatars_hanim import cast_figure
from network_layer.client.show import set_show
from tests.handheld_app.driven import DrivenTablet
from tests.network_layer.loopback import LoopbackHub, add_character, eventually


@pytest.mark.long
def test_a_visitors_tablet_has_no_staff_controls_and_rests_with_the_hall(tmp_path):
    with LoopbackHub() as hub:
        staff = hub.station("Staff")
        child = add_character(staff, "Child", cast_figure("child"))
        staff.change(child, {"for_visitors": True})
        address, english = hub.address("visitor"), {"LANGUAGE": "en"}
        with DrivenTablet(address, "Visitor", (360, 640), environment=english) as tablet:
            tablet.open("Child")
            assert tablet.where("body")
            assert not any(map(tablet.where, ("calm", "life", "puppet", "voice", "map")))

            tablet.slide(1, tablet.press(1, "joint:l_elbow"), 20, 20)
            eventually(lambda: staff.get(child).holders)
            set_show(staff, calm=True)
            tablet.shows("texts", ["The park is resting", "It will be back in a moment."])
            eventually(lambda: not staff.get(child).holders)
            tablet.up(1)
            tablet.down(2, 90, 400)
            tablet.up(2)
            set_show(staff, calm=False, hours="closed")
            tablet.shows("texts", ["The park is closed", "See you soon!"])
            tablet.shot(str(tmp_path / "closed.png"))
            tablet.tap("settings")
            tablet.shows("page", "menu")
            tablet.shot(str(tmp_path / "settings.png"))
            tablet.tap("back")
            tablet.shows("texts", ["The park is closed", "See you soon!"])

            set_show(staff, hours="open")
            tablet.shows("cards", {"Child": "Tap to pose"})
