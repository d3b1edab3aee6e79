"""What a venue file can say. Each dataclass is a table, and each field a key with its rule."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, get_args

from greenway.errors import InputError
from greenway.venue import rules
from greenway.venue.document import Document, KeyPath
from greenway.venue.keys import LOOPBACK, Address, Flag, Name
from greenway.venue.tables.audio import AudioEntry, HeadsetKeys
from greenway.venue.tables.bikes import BikeEntry
from greenway.venue.tables.console import ConsoleEntry
from greenway.venue.tables.dis import DisEntry
from greenway.venue.tables.guarding import PrivacyEntry, WordsEntry
from greenway.venue.tables.hours import HoursEntry, PjlinkEntry
from greenway.venue.tables.life import LifeEntry
from greenway.venue.tables.limits import LimitsEntry
from greenway.venue.tables.osc import OscEntry
from greenway.venue.tables.races import RacesEntry
from greenway.venue.tables.relay import RelayEntry
from greenway.venue.tables.rides import RideEntry
from greenway.venue.tables.speech import SpeechEntry, spoken_language
from greenway.venue.tables.text import TextEntry
from park_world import DEFAULT_SEED, PathBrief, Xz
from park_world.brief import LANDMARK
from park_world.plans.places import PLACES
from park_world.plans.wayside import WAYSIDE
from wall_renderer import QUALITY_SETTINGS, Projector, ViewSetting
from wall_renderer.projection.projectors import Corners, Shares, checked_corners, checked_shares

FORMAT_VERSION = 1
NOT_KEYS = ("file", "source")
PLACE_KINDS = (*PLACES, "obelisk", LANDMARK, *WAYSIDE)

_four_shares = rules.list_of(rules.number(0, 1), 4)
_four_points = rules.list_of(rules.list_of(rules.number(-0.5, 1.5), 2), 4)

Size = Annotated[tuple[int, int], rules.size]
Point = Annotated[Xz, rules.point]
Display = Annotated[int | None, rules.whole(1, 32)]
Rectangle = Annotated[Shares, lambda value: checked_shares(_four_shares(value))]


@dataclass(frozen=True)
class HubEntry:
    listen: Address = LOOPBACK
    port: Annotated[int | None, rules.whole(0, 65535)] = None


@dataclass(frozen=True)
class PathEntry:
    points: Annotated[tuple[Xz, ...], rules.list_of(rules.point)]
    name: Name = ""
    width_m: Annotated[float, rules.number(2, 12)] = PathBrief.width_m


@dataclass(frozen=True)
class PlaceEntry:
    name: Annotated[str, rules.slug]
    position: Point
    kind: Annotated[str, rules.one_of(*PLACE_KINDS)] = ""  # the name, if that is a kind
    heading_deg: Annotated[float | None, rules.number(-360, 360)] = None
    title: Name = ""


@dataclass(frozen=True)
class ParkEntry:
    seed: Annotated[int, rules.whole(0, 2**32 - 1)] = DEFAULT_SEED
    height_map: Annotated[str | None, rules.text] = None
    side_m: Annotated[float, rules.number(100, 4096)] = 1609.0
    lowest_m: Annotated[float, rules.number(-500, 500)] = -4.0
    highest_m: Annotated[float, rules.number(0, 1000)] = 60.0
    start: Annotated[Xz | None, rules.point] = None
    paths: tuple[PathEntry, ...] = ()
    places: tuple[PlaceEntry, ...] = ()


@dataclass(frozen=True)
class DaylightEntry:
    day_minutes: Annotated[float, rules.number(0, 1440)] = 24.0
    hour: Annotated[float, rules.number(0, 24)] = 10.0
    follow_clock: Flag = False


@dataclass(frozen=True)
class ProjectorEntry:
    view: Rectangle = Projector.view
    display: Display = None
    region: Rectangle = Projector.region
    corners: Annotated[Corners, lambda v: checked_corners(_four_points(v))] = Projector.corners
    gamma: Annotated[float, rules.number(1, 3.5)] = Projector.gamma


@dataclass(frozen=True)
class WallEntry:
    name: Name = ""
    size: Size = (1280, 720)
    fullscreen: Flag = False
    view: Annotated[ViewSetting, rules.one_of(*get_args(ViewSetting))] = "auto"
    bikes: Annotated[tuple[int, ...], rules.list_of(rules.whole(1, 64))] = ()
    quality: Annotated[str, rules.one_of(*QUALITY_SETTINGS)] = "auto"
    target_fps: Annotated[float | None, rules.number(1, 240)] = None
    max_fps: Annotated[float, rules.number(1, 240)] = 60.0
    display: Display = None
    projectors: tuple[ProjectorEntry, ...] = ()


@dataclass(frozen=True)
class TabletEntry(HeadsetKeys):
    name: Name = ""
    window: Flag = True  # With none, the entry is only for a paired tablet's headset.
    size: Size = (600, 800)
    fullscreen: Flag = False
    role: Annotated[str, rules.one_of("operator", "visitor")] = "operator"
    language: Annotated[str | None, rules.language] = None
    idle_s: Annotated[float, rules.number(15, 3600)] = 60.0  # until a visitor's tablet resets


@dataclass(frozen=True)
class CharacterEntry:
    name: Name
    figure: Annotated[str, rules.text]
    position: Annotated[Xz | None, rules.point] = None
    heading_deg: Annotated[float | None, rules.number(-360, 360)] = None
    for_visitors: Flag = False


@dataclass(frozen=True)
class Venue:
    version: Annotated[int, rules.version(FORMAT_VERSION)] = FORMAT_VERSION
    data: Annotated[str, rules.text] = ""
    verbs: Annotated[str | None, rules.text] = None
    language: Annotated[str | None, spoken_language] = None
    hours: HoursEntry = field(default_factory=HoursEntry)
    pjlink: tuple[PjlinkEntry, ...] = ()
    hub: HubEntry = HubEntry()
    osc: OscEntry = field(default_factory=OscEntry)
    console: ConsoleEntry = field(default_factory=ConsoleEntry)
    dis: DisEntry = field(default_factory=DisEntry)
    text: TextEntry = field(default_factory=TextEntry)
    relay: RelayEntry = field(default_factory=RelayEntry)
    ride: RideEntry = field(default_factory=RideEntry)
    races: RacesEntry = field(default_factory=RacesEntry)
    privacy: PrivacyEntry = field(default_factory=PrivacyEntry)
    words: WordsEntry = field(default_factory=WordsEntry)
    life: LifeEntry = field(default_factory=LifeEntry)
    limits: LimitsEntry = field(default_factory=LimitsEntry)
    audio: AudioEntry = field(default_factory=AudioEntry)
    speech: SpeechEntry = field(default_factory=SpeechEntry)
    park: ParkEntry = ParkEntry()
    daylight: DaylightEntry = DaylightEntry()
    walls: tuple[WallEntry, ...] = (WallEntry(),)
    tablets: tuple[TabletEntry, ...] = (TabletEntry(),)
    bikes: tuple[BikeEntry, ...] = (BikeEntry(),)
    characters: tuple[CharacterEntry, ...] = tuple(
        CharacterEntry(member.title(), member, for_visitors=member in ("child", "astronaut"))
        for member in ("guide", "child", "astronaut", "artist", "waiter")
    )
    file: Path | None = None  # where this was read from
    source: str | None = None  # and what that said then

    @property
    def tablet_windows(self) -> tuple[TabletEntry, ...]:
        return tuple(tablet for tablet in self.tablets if tablet.window)

    def located(self, typed: str) -> Path:
        """A relative path starts at the file's folder."""
        folder = self.file.parent if self.file else Path.cwd()
        return folder / os.path.expanduser(typed)  # noqa: PTH111 - never raises, unlike Path's

    def error(self, keys: KeyPath, problem: str) -> InputError:
        """With the line of that key, for a mistake that shows only once the file is used."""
        return Document(self.file or Path("the venue"), self.source or "").error(keys, problem)
