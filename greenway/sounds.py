"""A maker's sound file, made ready to travel, and where in the park it goes."""

from dataclasses import replace
from pathlib import Path

from audio_engine.hearing.acoustics import HEAD_M
from audio_engine.hearing.places import GAINS_DB, RANGES_M
from audio_engine.sounds.decoding import SoundFileError, decode
from greenway.errors import InputError
from greenway.parks import check_inside
from network_layer import Motion, Parent
from network_layer.kinds.sounds import Sound
from network_layer.world.limits import MAX_ASSET_BYTES
from park_world import PARK_LOCALE, Park, Place, Xyz

_ONCE_AFTER_S = 1.5  # for the audio stations to fetch it


def checked_sound(gain_db: float, range_m: float, *, ambient: bool, loops: bool) -> Sound:
    for what, value, (low, high) in (("gain", gain_db, GAINS_DB), ("range", range_m, RANGES_M)):
        if type(value) not in (int, float) or not low <= value <= high:
            raise InputError(f"a sound's {what} is from {low:g} to {high:g}, not {value!r}")
    return Sound("", float(gain_db), float(range_m), bool(ambient), bool(loops))


def sound_file(path: Path) -> bytes:
    """Its content, once that has been decoded as an audio station will."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not an ordinary file")
        with path.open("rb") as file:
            content = file.read(MAX_ASSET_BYTES + 1)
        if len(content) > MAX_ASSET_BYTES:
            limit = f"{MAX_ASSET_BYTES >> 20} MB"
            raise InputError(f"{path} is larger than the limit, {limit}. As OGG it may fit.")
        decode(content, loops=True)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from None
    except SoundFileError as error:
        raise InputError(f"{path} {error}") from None
    return content


def started(sound: Sound, recording: str, time_s: float) -> Sound:
    """Every loop counts from the park clock's zero, so those of one length are in step."""
    starts_s = 0.0 if sound.loops else time_s + _ONCE_AFTER_S
    return replace(sound, recording=recording, starts_s=starts_s)


def sound_spot(
    park: Park, place: Place | None, position: tuple[float, float | None, float] | None
) -> Motion:
    """With no height it is level with riders' heads; with no position, at the place's heart."""
    locale = place.locale if place else PARK_LOCALE
    if position is None:
        return Motion(_raised((place or park.start).position), parent=Parent(locale))
    x, y, z = position
    check_inside(park, x, z)
    at = _raised(park.grounded((x, z), locale)) if y is None else (x, y, z)
    return Motion(at, parent=Parent(locale))


def _raised(ground: Xyz) -> Xyz:
    return ground[0], ground[1] + HEAD_M, ground[2]
