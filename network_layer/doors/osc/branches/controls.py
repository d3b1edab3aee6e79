"""`/show` and `/camera`: what an operator may set of the hall's show."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from network_layer.client.errors import OfflineError
from network_layer.client.show import camera_change, cameras_freed, cameras_of, set_show, show_of
from network_layer.client.station import Station
from network_layer.doors.osc.branches.roster import Roster
from network_layer.doors.osc.replies import Replies
from network_layer.doors.osc.tree import (
    SWITCH,
    Container,
    Method,
    Node,
    Number,
    Text,
    UnknownError,
    as_part,
    fixed,
)
from network_layer.doors.senders import Sender
from network_layer.guarding.allowance import Allowances
from network_layer.guarding.audit import STAFF, Record
from network_layer.kinds.show import (
    AUTO,
    CLOSED,
    CLOSING,
    EYES,
    OPEN,
    OWN_HOUR,
    SHOULDER,
    SHOW_ID,
    Show,
)

WRITES_EVERY_S = 0.1  # Each is stored, so a fader's are gathered.
_FADERS = ("volume", "hour")
_FADER_NOTED_EVERY_S = 30.0
_CAMERAS = (AUTO, SHOULDER, EYES)
_UNSET = Show().properties()


class Controls:
    def __init__(
        self,
        station: Station,
        roster: Roster,
        replies: Replies,
        record: Record,
        now: Callable[[], float],
    ) -> None:
        self._station, self._roster, self._replies = station, roster, replies
        self._record, self._now = record, now
        self._wanted: dict[str, tuple[Any, Sender]] = {}
        self._writing: tuple[Future[Any], dict[str, tuple[Any, Sender]]] | None = None
        self._written_at_s = -math.inf
        self._fader_notes = Allowances(1, _FADER_NOTED_EVERY_S)

    def show_node(self) -> Container:
        def show() -> Show:
            return show_of(self._station)

        return fixed(
            "The whole hall",
            calm=Method(
                "No resistance, no sound and a still wall, until it is ended",
                (SWITCH,),
                lambda sender, on: self._set(sender, calm=on),
                lambda: [int(show().calm)],
            ),
            hide_remote=Method(
                "Nothing of other venues is seen or heard",
                (SWITCH,),
                lambda sender, on: self._set(sender, hides_remote=on),
                lambda: [int(show().hides_remote)],
            ),
            volume=Method(
                "The share of the venue file's volume",
                (Number(0, 1, "gain.linear"),),
                lambda sender, volume: self._set(sender, volume=volume),
                lambda: [show().gain],
            ),
            hour=Method(
                "The hour at which the day stands; below 0, it runs on",
                (Number(OWN_HOUR, 24, "time.hour"),),
                lambda sender, hour: self._set(sender, hour=hour if hour >= 0 else OWN_HOUR),
                lambda: [show().hour_or(OWN_HOUR)],
            ),
            hours=Method(
                "Whether the hall is open",
                (Text(lambda: (OPEN, CLOSING, CLOSED)),),
                value=lambda: [show().hours],
            ),
        )

    def camera_node(self) -> Container:
        station, roster = self._station, self._roster

        def star() -> list[str]:
            thing = station.get(show_of(station).stage)
            return [as_part(thing.name) if thing else AUTO]

        return fixed(
            "What the walls show",
            stage=Method(
                "The character that the stage keeps to",
                (Text(lambda: (AUTO, *roster.characters())),),
                self._stage,
                star,
            ),
            place=Method(
                "The place that a pane keeps to",
                (Text(lambda: (AUTO, *roster.park().places)),),
                self._place,
                lambda: [show_of(station).place or AUTO],
            ),
            bike=Container(
                "Each bike's pane", lambda: {str(n): self._camera(n) for n in roster.riders()}
            ),
            free=Method("Leave every camera to the walls and the riders again", (), self._free),
        )

    def tick(self) -> None:
        if self._writing and self._writing[0].done():
            (outcome, written), self._writing = self._writing, None
            if isinstance(failure := outcome.exception(), OfflineError):
                self._wanted = written | self._wanted
            elif failure:
                for sender in {sender for _, sender in written.values()}:
                    self._replies.complain(sender, str(failure))
        is_due = self._now() - self._written_at_s >= WRITES_EVERY_S
        if self._wanted and is_due and self._station.online and not self._writing:
            self._write()

    def _set(self, sender: Sender, **changes: Any) -> None:
        self._wanted |= {name: (value, sender) for name, value in changes.items()}

    def _write(self) -> None:
        thing = self._station.get(SHOW_ID)
        current = _UNSET | dict(thing.properties if thing else {})
        news = {name: each for name, each in self._wanted.items() if each[0] != current.get(name)}
        self._wanted = {}
        if not news:  # Some desks send everything again and again.
            return
        outcome = set_show(self._station, **{name: value for name, (value, _) in news.items()})
        self._writing, self._written_at_s = (outcome, news), self._now()
        for name, (value, (host, _)) in news.items():
            if name not in _FADERS or self._fader_notes.spend((host, name), self._now()):
                self._record(STAFF, f"OSC from {host}", "set the show", f"{name} = {value}")

    def _stage(self, sender: Sender, name: str) -> None:
        is_free = name.lower() in ("", AUTO)
        self._set(sender, stage="" if is_free else self._roster.character(name).id)

    def _place(self, sender: Sender, typed: str) -> None:
        name = typed.lower().replace(" ", "-").replace("_", "-")
        if name in ("", AUTO):
            name = ""
        elif name not in (places := self._roster.park().places):
            raise UnknownError("there is no such place", name, places)
        self._set(sender, place=name)

    def _camera(self, bike: int) -> Node:
        def choose(sender: Sender, camera: str) -> None:
            if camera.lower() not in _CAMERAS:
                raise ValueError(f"it takes one of {', '.join(_CAMERAS)}")
            self._set(sender, **camera_change(bike, camera.lower()))

        return Method(
            f"The camera of bike {bike}",
            (Text(lambda: _CAMERAS),),
            choose,
            lambda: [cameras_of(self._station).get(bike, AUTO)],
        )

    def _free(self, sender: Sender) -> None:
        for bike in self._roster.riders():  # One may be on its way to the hub.
            self._set(sender, **camera_change(bike, AUTO))
        self._set(sender, **cameras_freed(self._station))
