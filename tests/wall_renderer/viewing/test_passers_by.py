"""What a wall makes of the park's passers-by."""

import pytest

from network_layer import CHARACTER, Motion
from network_layer.kinds.life import ROUTINE
from tests.park_world.yard import LEVEL_M
from tests.wall_renderer.viewing.hall import Hall
from wall_renderer.viewing.people.passers_by import DRESS_KEPT_S, FADES_S, LINGERS_S


def test_only_those_in_the_picture_are_drawn_unnamed_and_none_pops_out_of_it():
    hall = Hall()
    hall.rider(at=(10.0, LEVEL_M, 70.0))
    ids = {}
    for name, z in (("Ahead", 78.0), ("Behind", 35.0), ("Far", 200.0)):
        properties = {ROUTINE: "walker", "figure": "guide"}
        made = hall.operator.create(CHARACTER, name, Motion((11.0, LEVEL_M, z)), properties)
        ids[name] = hall.venue.result(made)
    while ids["Ahead"] not in hall.after(0.25).objects:
        pass

    reading = hall.after(2.0)
    assert {each.name for each in reading.objects.values()} == {"Bike 1", "Ahead"}
    assert "Ahead" not in repr(reading.scene.labels) and len(reading.scene.panes) == 1

    hall.operator.delete(ids["Ahead"])
    assert ids["Ahead"] in hall.after(LINGERS_S).objects
    assert ids["Ahead"] not in hall.after(FADES_S + 1.0).objects


@pytest.mark.long
def test_one_who_is_soon_made_again_is_not_fitted_out_again():
    hall = Hall()
    hall.rider(at=(10.0, LEVEL_M, 70.0))

    def model_after(away_s):
        for _ in hall.readings(away_s, 1.0):
            hall.watcher.wardrobe.tidy()
        properties = {ROUTINE: "walker", "figure": "guide", "colour": "#aa2200"}
        made = hall.operator.create(CHARACTER, "Ahead", Motion((11.0, LEVEL_M, 78.0)), properties)
        walker = hall.venue.result(made)
        while walker not in hall.after(0.25).objects:
            pass
        reading = hall.after(1.0)
        hall.operator.delete(walker)
        troupe, _ = reading.scene.bodies.members[list(reading.objects).index(walker)]
        return troupe.models[0].figure

    first = model_after(0.25)
    assert model_after(10.0) is first
    assert model_after(DRESS_KEPT_S + 10.0) is not first


def test_one_who_gets_a_vehicle_is_drawn_riding_it():
    hall = Hall()
    hall.rider(at=(10.0, LEVEL_M, 70.0))
    properties = {ROUTINE: "walker", "figure": "guide"}
    made = hall.operator.create(CHARACTER, "Ahead", Motion((11.0, LEVEL_M, 78.0)), properties)
    walker = hall.venue.result(made)
    while walker not in hall.after(0.25).objects:
        pass

    hall.operator.change(walker, {"vehicle": "bike"})
    hall.after(1.0)
    while walker not in hall.after(0.25).objects:  # It is being fitted out.
        pass
    reading = hall.after(1.0)
    troupe, _ = reading.scene.bodies.members[list(reading.objects).index(walker)]
    assert len(troupe.models) == 2
