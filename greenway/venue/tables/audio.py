"""The `[audio]` of a venue file, and the headset keys of its bikes and tablets."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from audio_engine.settings import (
    HEADPHONES,
    MAX_CHANNELS,
    OUTPUTS,
    QUIETEST_LIMIT_DB,
    SPEAKERS,
    AudioSettings,
    MicrophoneSettings,
    Wearer,
)
from greenway.venue import rules
from greenway.venue.document import Document
from greenway.venue.keys import Flag

if TYPE_CHECKING:
    from greenway.venue.data_folder import DataFolder
    from greenway.venue.settings import TabletEntry, Venue
    from greenway.venue.tables.bikes import BikeEntry

_channel = rules.whole(1, MAX_CHANNELS)


def _layout(value: Any) -> str:
    """5.1 may be written without quotes."""
    return str(rules.one_of(*SPEAKERS)(str(float(value)) if type(value) in (int, float) else value))


def _pair(value: Any) -> tuple[int, ...]:
    try:
        if len(set(pair := rules.list_of(_channel, 2)(value))) == 2:
            return tuple(pair)
    except ValueError:
        pass
    raise ValueError(f"must be two channels from 1 to {MAX_CHANNELS}, left and right, like [3, 4]")


@dataclass(frozen=True)
class AudioEntry:
    output: Annotated[str, rules.one_of(*OUTPUTS, "off")] = "auto"
    device: Annotated[str | None, rules.text] = None
    volume: Annotated[float, rules.number(0, 1)] = AudioSettings.volume
    layout: Annotated[str, _layout] = AudioSettings.layout
    max_level_db: Annotated[float, rules.number(QUIETEST_LIMIT_DB, 0)] = AudioSettings.max_level_db
    soundscape: Flag = True


@dataclass(frozen=True, kw_only=True)
class HeadsetKeys:
    headphones: Annotated[str | None, rules.text] = None
    headphones_channels: Annotated[tuple[int, ...], _pair] = ()
    headphones_volume: Annotated[float, rules.number(0, 1)] = 0.5
    microphone: Annotated[str | None, rules.text] = None
    microphone_channel: Annotated[int | None, _channel] = None
    push_to_talk: Flag = False


def headsets(venue: "Venue") -> list["BikeEntry | TabletEntry"]:
    """Each has an audio station of its own."""
    return [entry for entry in _wearers(venue) if entry.headphones]


def audio_settings(
    venue: "Venue", folder: "DataFolder", headset: "BikeEntry | TabletEntry | None" = None
) -> AudioSettings:
    """The hall's, which has the microphones of those without headphones, or else a headset's."""
    audio = venue.audio
    served = [headset] if headset else [each for each in _wearers(venue) if not each.headphones]
    hall = AudioSettings(
        "device" if audio.output == "off" else audio.output,
        audio.device,
        folder.sound,
        audio.volume,
        audio.layout,
        audio.max_level_db,
        audio.soundscape,
        microphones=tuple(_microphone(venue, each) for each in served if each.microphone),
        recordings=folder.recordings,
        downloads=folder.figure_cache,
    )
    if headset is None:
        return hall
    file = _file(venue, headset.headphones)
    return replace(
        hall,
        output="file" if file else "device",
        device=None if file else headset.headphones,
        file=file or hall.file,
        volume=headset.headphones_volume,
        layout=HEADPHONES,
        channels=headset.headphones_channels,
        wearer=_wearer(venue, headset),
    )


def check_audio(document: Document, venue: "Venue") -> None:
    taken: set[tuple[object, ...]] = set()
    for key in ("bikes", "tablets"):
        for number, entry in enumerate(getattr(venue, key)):
            if fault := _fault(venue, entry, taken):
                raise document.error((key, number, fault[0]), fault[1])


def _fault(
    venue: "Venue", entry: "BikeEntry | TabletEntry", taken: set[tuple[object, ...]]
) -> tuple[str, str] | None:
    for key in ("headphones_channels", "headphones_volume", "microphone_channel", "push_to_talk"):
        needs = "headphones" if key.startswith("headphones") else "microphone"
        if getattr(entry, key) != getattr(HeadsetKeys, key) and not getattr(entry, needs):
            return key, f"has no use without {needs}"
    if not (entry.headphones or entry.microphone):
        return None
    first = "headphones" if entry.headphones else "microphone"
    if getattr(entry, "role", "") == "visitor":
        return first, "is for an operator's tablet, and this one is a visitor's"
    if ("name", entry.name.casefold()) in taken:
        return "name", "is also that of a bike with headphones or a microphone"
    taken.add(("name", entry.name.casefold()))
    if not entry.headphones and venue.audio.output == "off":
        return "microphone", 'needs headphones, since audio.output is "off"'
    if entry.headphones_channels and _file(venue, entry.headphones):
        return "headphones_channels", "has no use with a file"
    if (file := _file(venue, entry.headphones)) and any(
        file == _file(venue, other.microphone) for other in _wearers(venue)
    ):
        return "headphones", "would overwrite a microphone's file"
    if (file := _file(venue, entry.microphone)) and not os.path.isfile(file):  # noqa: PTH113
        return "microphone", f"names a file that is not there: {file}"
    for key, device, channels in (
        ("headphones", entry.headphones, entry.headphones_channels or (1, 2)),
        ("microphone", None if file else entry.microphone, (entry.microphone_channel or 1,)),
    ):
        sockets = {(key, device.casefold(), channel) for channel in channels} if device else set()
        if sockets & taken:
            return key, 'is another\'s too. Add " #2" for a second such device, or give channels'
        taken.update(sockets)
    return None


def _wearers(venue: "Venue") -> list["BikeEntry | TabletEntry"]:
    return [*venue.bikes, *venue.tablets]


def _wearer(venue: "Venue", entry: "BikeEntry | TabletEntry") -> Wearer:
    return Wearer(entry.name, is_operator=entry in venue.tablets)


def _microphone(venue: "Venue", entry: "BikeEntry | TabletEntry") -> MicrophoneSettings:
    file = _file(venue, entry.microphone)
    device = None if file else entry.microphone
    return MicrophoneSettings(
        _wearer(venue, entry), device, entry.microphone_channel, file, entry.push_to_talk
    )


def _file(venue: "Venue", typed: str | None) -> Path | None:
    if not (typed and typed.lower().endswith(".wav")):
        return None
    return venue.located(typed)
