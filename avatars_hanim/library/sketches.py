"""What a character's `clip` names, and the one call that sets it."""

from concurrent.futures import Future

from avatars_hanim.posing import GESTURES, Sketch, SketchError, unpack_sketch
from avatars_hanim.posing.repertoire.acts import ACTS
from network_layer import Contents, Station

_BUILT_IN = {**GESTURES, **ACTS}
PLAYING = "@clip"  # a part that is no joint, so that its lease is in nobody's way


class Sketches(Contents[Sketch]):
    """A built-in gesture or trick by its name, or a packed sketch by its content hash."""

    noun, error = "clip", SketchError

    def unpack(self, content: bytes) -> Sketch:
        return unpack_sketch(content)

    def load(self, wanted_hash: str) -> Future[Sketch]:
        if wanted_hash not in _BUILT_IN:
            return super().load(wanted_hash)
        built_in: Future[Sketch] = Future()
        built_in.set_result(_BUILT_IN[wanted_hash])
        return built_in


def play(
    station: Station, character_id: str, clip: str | None, *, loops: bool = False
) -> Future[None]:
    """Start a gesture or an uploaded sketch, from now, for every viewer. None stops it."""
    performance = {"clip": clip, "clip_at_s": station.park_time(), "clip_loops": loops}
    news, thing = performance if clip else dict.fromkeys(performance), station.get(character_id)
    if thing is None or thing.home == station.venue:
        return station.change(character_id, news)
    # A guest needs a lease. The home takes the three in order, so none waits for an answer.
    hold = station.acquire(character_id, [PLAYING])
    try:
        return station.change(character_id, news)
    finally:
        hold.release()
