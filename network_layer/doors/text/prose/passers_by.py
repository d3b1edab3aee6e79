"""What `look` says of passers-by: a count, as they would crowd out everyone with a name."""

from collections import Counter

from network_layer.doors.text.prose.english import flat_m, listed, number, sentence
from network_layer.doors.text.prose.guidebook import Sight
from network_layer.doors.text.prose.scene import Scene
from network_layer.kinds import CHARACTER
from network_layer.kinds.acting import steps_of
from network_layer.kinds.life import is_passer_by, vehicle_of


def passers_by_in_sight(scene: Scene, me: Sight, within_m: float) -> list[str]:
    doing: Counter[str] = Counter()
    for thing in filter(is_passer_by, scene.station.objects(CHARACTER)):
        at = thing.motion.at(scene.time_s)
        if at.parent.name == me.locale and flat_m(me.position, at.position) < within_m:
            sits = any(step.action == "sit" for step in steps_of(thing))
            doing["cycling" if vehicle_of(thing) else "sitting" if sits else "on foot"] += 1
    counts = [f"{number(count)} {what}" for what, count in doing.most_common()]
    return [sentence(f"People are about: {listed(counts)}")] if counts else []
