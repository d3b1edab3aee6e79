"""The blocking API."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from avatars_hanim.library import entries_among, play
from character_data import Skeleton
from greenway.api.commanding import Commanding
from greenway.api.feeds import Changes
from greenway.api.lock import Lock
from greenway.api.making import Making
from greenway.api.meeting import Meeting
from greenway.api.talking import Talking
from greenway.api.things import Change, Joints, Thing, is_of_kind, thing_of
from greenway.api.throwing import Throwing
from greenway.api.translation import PATIENCE_S, as_table, as_text, placed, public_errors
from greenway.errors import InputError
from greenway.figures import packed_figure
from greenway.library.finding import clip_called
from greenway.models import foot_m, raised
from greenway.venue.data_folder import hub_locator
from greenway.venue.reading import read_venue
from network_layer import (
    CHARACTER,
    ROOT,
    Character,
    Figures,
    Hold,
    Link,
    Motion,
    Parent,
    Station,
    WorldObject,
    joint_named,
)
from network_layer.client.hold import joint_edit
from park_director import free_stand
from park_world import PARK_LOCALE


def connect(
    venue: str | os.PathLike[str] | None = None,
    *,
    hub: str | None = None,
    token: str | None = None,
    name: str = "Program",
    timeout_s: float = 5.0,
) -> "Connection":
    """Join this machine's running `venue`, or with `hub` and `token` one on another machine.

    Others see `name` on what this program locks. The connection mends itself until it is closed.
    """
    file = None if venue is None else Path(venue)
    return Connection(operator_link(file, hub, token, name, timeout_s))


def operator_link(
    venue: Path | None,
    hub: str | None,
    token: str | None,
    name: str,
    timeout_s: float = 5.0,
    role: str = "operator",
) -> Link:
    locate = hub_locator(read_venue(venue), role, hub, token)
    with public_errors():
        link = Link(Station(name), locate)
        try:
            link.wait_until_online(timeout_s)
        except BaseException:
            link.close()
            raise
    return link


class Connection(Commanding, Making, Meeting, Talking, Throwing):
    """A thing may be given as a `Thing`, by its name or by its id.

    A call that changes the park returns once the hub has confirmed it.
    """

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._figures = Figures(link.station)

    def objects(self, kind: str | None = None) -> list[Thing]:
        station, time_s = self._station, self._station.park_time()
        listed = (each for each in station.objects(kind) if is_of_kind(each, kind))
        things = (thing_of(station, each, time_s) for each in listed)
        return sorted(things, key=lambda thing: (thing.name, thing.venue, thing.id))

    def joints(self, thing: Thing | str) -> tuple[str, ...]:
        return self._skeleton(self._object(thing)).names

    def create(
        self,
        kind: str,
        name: str,
        *,
        position: Sequence[float] = (0.0, 0.0),
        heading_rad: float = 0.0,
        properties: Mapping[str, Any] | None = None,
        kept: bool = False,
        locale: str = PARK_LOCALE,
    ) -> Thing:
        """Unless `kept`, the thing leaves the park when this connection closes."""
        motion = placed(Motion(parent=Parent(locale)), position, heading_rad, self._park)
        table = as_table(properties or {}, "properties")
        return self.find(
            self._confirmed(lambda: self._station.create(kind, name, motion, table, kept=kept))
        )

    def add_character(self, name: str, figure: str | os.PathLike[str]) -> Thing:
        """Stand one of the cast, or a file's figure, in the plaza, or give `name` a new figure."""
        wanted = as_text(name).casefold()
        packed = packed_figure(figure if isinstance(figure, str) else Path(figure))
        figure_hash = self._uploaded(packed)
        characters = self._station.objects(CHARACTER)
        for character in characters:
            if character.name.casefold() == wanted and character.home == self._station.venue:
                return self.change(character.id, {"figure": figure_hash})
        stand = free_stand(self._park(), [each.motion.position for each in characters])
        return self.create(
            CHARACTER,
            name,
            position=stand.position,
            heading_rad=stand.heading_rad,
            properties=Character(figure_hash).properties(),
            kept=True,
        )

    def change(self, thing: Thing | str, properties: Mapping[str, Any]) -> Thing:
        """Set some properties; None removes one."""
        found = self._own_object(thing, "change its properties")
        self._confirmed(lambda: self._station.change(found.id, as_table(properties, "properties")))
        return self.find(found.id)

    def pose(self, thing: Thing | str, joints: Joints) -> Thing:
        """Turn joints that nobody holds, all or none. None resets a joint."""
        found = self._object(thing)
        with public_errors():
            skeleton, joints = self._skeleton(found), as_table(joints, "joints")
            named = {joint_named(skeleton, as_text(name)): turn for name, turn in joints.items()}
        return self._edited(found, named, None)

    def move(
        self,
        thing: Thing | str,
        position: Sequence[float] | None = None,
        heading_rad: float | None = None,
    ) -> Thing:
        found = self._object(thing)
        motion = placed(found.motion, position, heading_rad, self._park)
        if position is not None and len(position) == 2:
            motion = raised(motion, -foot_m(found))
        return self._edited(found, {}, motion)

    def play(self, thing: Thing | str, clip: Thing | str | None, *, loops: bool = False) -> Thing:
        """Start a saved clip or a gesture on a character, from now. None stops what it plays."""
        found, name = self._of_kind(thing, CHARACTER), clip.id if isinstance(clip, Thing) else clip
        if name is not None:
            name = clip_called(entries_among(self._station.objects()), as_text(name))
        self._confirmed(lambda: play(self._station, found.id, name, loops=bool(loops)))
        return self.find(found.id)

    def delete(self, thing: Thing | str) -> None:
        found = self._own_object(thing, "remove it")
        self._confirmed(lambda: self._station.delete(found.id))

    def lock(self, thing: Thing | str, *parts: str) -> Lock:
        """Hold all of `parts` (joint names, or ROOT), or raise RefusedError and hold none."""
        found = self._object(thing)

        def joint_name(name: str) -> str:
            return joint_named(self._skeleton(found), as_text(name))

        with public_errors():
            named = [part if part == ROOT else joint_name(part) for part in parts]
            hold = self._held(found, named)
        return Lock(self._station, hold, joint_name, self._park)

    def watch(self, kind: str | None = None, timeout_s: float | None = None) -> Iterator[Change]:
        """What is there now, as arrivals, then every change until `timeout_s` pass without one."""
        return self._feed(Changes, kind, timeout_s).until_left()

    def _held(self, found: WorldObject, parts: Sequence[str]) -> Hold:
        hold = self._station.acquire(found.id, parts)
        try:
            hold.granted.result(PATIENCE_S)
        except BaseException:
            hold.release()  # The hub may still grant it, and then nobody would ever let go.
            raise
        return hold

    def _edited(self, found: WorldObject, joints: Joints, motion: Motion | None) -> Thing:
        """Another venue's thing changes only under a lease, so one is taken for the moment."""
        with public_errors():
            if found.home == self._station.venue:
                self._station.change(found.id, joints=joints, motion=motion).result(PATIENCE_S)
            elif parts := [ROOT] if motion else list(joint_edit(joints).parts):
                hold = self._held(found, parts)
                try:
                    hold.move(motion) if motion else hold.pose(joints)
                finally:
                    released = hold.release()
                released.result(PATIENCE_S)
        return self.find(found.id)

    def _skeleton(self, found: WorldObject) -> Skeleton:
        if not (figure_hash := Character.of(found).figure):
            raise InputError(f"{found.name or found.id} has no figure, and so no joints")
        return self._confirmed(lambda: self._figures.load(figure_hash)).skeleton
