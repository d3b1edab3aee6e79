"""Checks the display, OpenGL and the sound."""

from collections.abc import Iterator

from audio_engine.settings import SPEAKERS
from greenway.doctor.findings import Finding, probe
from greenway.running.stations import has_display
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from greenway.venue.tables.audio import audio_settings, headsets

_SOFTWARE = ("llvmpipe", "softpipe", "swrast")
_FIND_DISPLAY = "Run this on the desktop, or for the kiosk as its user with DISPLAY=:0."
_GPU_DRIVER = (
    "Install the graphics card's driver and firmware, and add this user to the groups video "
    "and render."
)
_MEND_SOUND = (
    "Plug it in, name it as `aplay -l` does, and add this user to the group audio. "
    "Only PipeWire or PulseAudio lets programs share a card."
)


def check_display(venue: Venue) -> Iterator[Finding]:
    if not (venue.walls or venue.tablet_windows):
        yield Finding("skipped", "This venue has no wall or tablet here.")
        return
    if not has_display():
        yield Finding("warning", "There is no display: walls would draw offscreen.", _FIND_DISPLAY)
        return
    answer = probe("displays")
    if "problem" in answer:
        cause = answer["problem"].partition(". Set DISPLAY")[0]
        yield Finding("failed", f"The display does not answer: {cause}.", _FIND_DISPLAY)
        return
    sizes = [f"{n} is {w}x{h}" for n, (_, _, w, h) in enumerate(answer["displays"], start=1)]
    yield Finding("ok", f"Display {'; '.join(sizes)}.")
    for wall in venue.walls:
        wanted = {wall.display, *(projector.display for projector in wall.projectors)}
        for number in sorted(n for n in wanted if n and n > len(sizes)):
            fix = "Switch its projector on, extend the desktop to it, or change `display`."
            yield Finding("failed", f"{wall.name} needs display {number}, which is absent.", fix)


def check_opengl(venue: Venue) -> Iterator[Finding]:
    if not (venue.walls or venue.tablet_windows):
        yield Finding("skipped", "This venue has no wall or tablet here.")
        return
    answer = probe("opengl", has_display())
    if "problem" in answer:
        yield Finding("failed", f"Nothing can be drawn: {answer['problem']}", _GPU_DRIVER)
        return
    found = f"OpenGL {answer['version']} on {answer['renderer']}"
    if any(name in answer["renderer"].lower() for name in _SOFTWARE):
        yield Finding("warning", f"{found}: the CPU draws, which is slow.", _GPU_DRIVER)
    else:
        yield Finding("ok", f"{found}.")


def check_sound(venue: Venue, running: bool) -> Iterator[Finding]:
    folder, output = DataFolder(venue), venue.audio.output
    if output in ("off", "file"):
        yield Finding("skipped", f'The hall has audio.output = "{output}".')
    for wearer in (None, *headsets(venue)):
        settings = audio_settings(venue, folder, wearer)
        if settings.output != "file" and (wearer or output != "off"):
            what = f"The headphones of {wearer.name}" if wearer else "The hall's loudspeakers"
            channels = settings.channels or range(1, len(SPEAKERS[settings.layout]) + 1)
            answer = probe("sound", settings.device, list(channels), False, not running)
            yield _finding(what, answer, is_optional=settings.output == "auto")
        for microphone in settings.microphones:
            if not microphone.file:
                channel = microphone.channel or 1
                answer = probe("sound", microphone.device, [channel], True, not running)
                yield _finding(f"The microphone of {microphone.wearer.name}", answer)


def _finding(what: str, answer: dict[str, str], *, is_optional: bool = False) -> Finding:
    if "problem" in answer:
        found = f"{what}: {answer['problem']}."
        return Finding("warning" if is_optional else "failed", found, _MEND_SOUND)
    return Finding("ok", f'{what}: "{answer["name"]}".')
