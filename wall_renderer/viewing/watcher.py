"""Reads a station's copy of the world, and describes the scene to draw."""

from dataclasses import dataclass, replace

from network_layer import CHARACTER, RIDER, Station
from park_world import PARK_LOCALE, Park
from wall_renderer.drawing.bodies import Body
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.scene import Scene
from wall_renderer.gpu.textures import Size
from wall_renderer.viewing.actors import Actor, figure_and_vehicle
from wall_renderer.viewing.captions import captions, offline_sign
from wall_renderer.viewing.frames import DrawnObject
from wall_renderer.viewing.outfits import embody, stand_in
from wall_renderer.viewing.panes import PaneLayout, Shot, ViewSetting
from wall_renderer.viewing.wardrobe import Wardrobe

LONGEST_STEP_S = 0.5
OFFLINE_SIGN_AFTER_S = 1.0  # a hub that restarts at once is not worth a visitor's notice
SHADOW_REACH = 2.0  # in heights of the figure


@dataclass(frozen=True)
class Reading:
    scene: Scene
    objects: dict[str, DrawnObject]
    subjects: tuple[str, ...]


class Watcher:
    def __init__(self, station: Station, park: Park, wardrobe: Wardrobe, view: ViewSetting) -> None:
        self._station, self._park, self._wardrobe = station, park, wardrobe
        self._layout = PaneLayout(park, view)
        self._actors: dict[str, Actor] = {}
        self._read_at_s: float | None = None
        self._offline_for_s = 0.0

    def read(self, size: Size, now_s: float) -> Reading:
        """`now_s` is any clock that never steps."""
        since_s = now_s if self._read_at_s is None else self._read_at_s
        elapsed_s, self._read_at_s = min(now_s - since_s, LONGEST_STEP_S), now_s
        self._observe(now_s)
        actors, park_time_s = list(self._actors.values()), self._station.park_time()
        riders = [a for a in actors if a.is_rider and a.thing.home == self._station.venue]
        characters = [actor for actor in actors if not actor.is_rider]
        shots = self._layout.arrange(riders, characters, size, now_s, elapsed_s)

        bodies: list[Body] = []
        objects = {}
        for actor in actors:
            stance = actor.stance(self._actors, park_time_s, elapsed_s)
            sighting = None
            if pane := _pane_showing(actor, shots, reach=SHADOW_REACH):
                opacities = {shot.pane: shot.opacity(actor) for shot in shots}
                bodies.append(
                    replace(embody(actor.outfit, stance, self._park), opacities=opacities)
                )
                if pane := _pane_showing(actor, shots, reach=0.6):
                    sighting = (bodies[-1].models[0], pane)
            x, y, z = actor.position.tolist()
            thing, real = actor.thing, actor.outfit is not stand_in()
            objects[thing.id] = DrawnObject(
                thing.name, thing.kind, (x, y, z), actor.posed, real, sighting
            )

        labels = [label for shot in shots for label in captions(shot, actors)]
        self._offline_for_s = 0.0 if self._station.online else self._offline_for_s + elapsed_s
        if self._offline_for_s > OFFLINE_SIGN_AFTER_S:
            labels.append(offline_sign(size))
        scene = Scene(size, now_s, tuple(shot.pane for shot in shots), tuple(bodies), tuple(labels))
        return Reading(
            scene, objects, tuple(shot.subject.thing.id for shot in shots if shot.subject)
        )

    def _observe(self, now_s: float) -> None:
        station, present = self._station, {}
        for thing in station.objects():
            motion = station.placement(thing.id) if thing.kind in (RIDER, CHARACTER) else None
            if motion and motion.parent.name == PARK_LOCALE:
                actor = present[thing.id] = self._actors.get(thing.id) or Actor(thing, self._park)
                outfit = self._wardrobe.outfit(*figure_and_vehicle(thing))
                actor.observe(thing, motion, station.pose(thing.id), outfit, now_s)
        self._actors = present


def _pane_showing(actor: Actor, shots: list[Shot], reach: float) -> Pane | None:
    """Its own pane, or the first that anything within `reach` heights of it is in."""
    height_m = actor.outfit.height_m
    middle = actor.position[None] + (0, height_m / 2, 0)
    own = (shot.pane for shot in shots if shot.subject is actor)
    others = (shot.pane for shot in shots if shot.pane.sees(middle, reach * height_m)[0])
    return next(own, None) or next(others, None)
