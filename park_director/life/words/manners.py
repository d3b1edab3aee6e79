"""What a figure does on the spot or in passing: look, wave, ring, speak and make way."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from avatars_hanim import WAVE_S
from avatars_hanim.posing import GESTURES
from network_layer.kinds.voices import MAX_SAID_CHARACTERS
from park_director.life.figures import Figure, Figures
from park_director.life.words.cues import figure_of, life_of
from park_director.scenarios import Cue, Location, Registry
from park_world.things import heading_to

_GLANCE_S, _ASIDE_S, _RINGS_AGAIN_S = 4.0, 4.0, 0.5


def register(registry: Registry) -> None:
    gestures = "|".join(GESTURES)
    registry.verb(
        "look at {who} [for {duration}]",
        _look,
        f"For {_GLANCE_S:g} s, unless it says. The next step does not wait.",
    )
    registry.verb("wave [(at|to) {who}]", _wave, "On foot or seated. The next step does not wait.")
    registry.verb("ring (bell|back)", _ring, "On wheels.")
    registry.verb("(step|move) aside", _step_aside, "It keeps to the verge for a few seconds.")
    registry.verb("face {spot}", _face, "It stops, and turns that way.")
    registry.verb("say {text}", _say, "In a bubble, and aloud.", check=_unsayable)
    registry.verb(
        f"(do|make|play) [a] {{gesture:{gestures}}}", _gesture, "One of the library's gestures."
    )
    for gesture in ("bow", "clap", "beckon", "cheer", "shrug", "nod", "jump", "dance"):
        registry.verb(gesture, partial(_gesture, gesture=gesture), f'As "do a {gesture}".')
    registry.verb(
        "fill park with {number} [figures|people]",
        _fill,
        "They walk in, or away, from out of sight.",
        personal=False,
    )


def _look(cue: Cue, who: str, duration: float = _GLANCE_S) -> None:
    figures, figure = life_of(cue).figures, figure_of(cue)
    if figure.person.look.vehicle:  # A rider keeps their eyes on the path.
        return
    figure.glances += 1
    if figure.properties.get("watching") != who:
        figures.show(figure, watching=who)
    figures.later(duration, partial(_look_away, figures, figure, figure.glances))


def _look_away(figures: Figures, figure: Figure, glance: int) -> None:
    if figure.glances == glance and figures.by_id.get(figure.id) is figure:
        figures.show(figure, watching="")


def _wave(cue: Cue, who: str = "") -> None:
    figures, figure = life_of(cue).figures, figure_of(cue)
    if who:
        _look(cue, who)
    if not figure.person.look.vehicle and figures.time_s - figure.waved_s > WAVE_S:
        figure.waved_s = figures.time_s
        figures.show(figure, waved_at_s=figures.clock_s)


def _ring(cue: Cue) -> None:
    figures, figure = life_of(cue).figures, figure_of(cue)
    if figure.person.look.vehicle and figures.time_s - figure.rang_s > _RINGS_AGAIN_S:
        figure.rang_s = figures.time_s
        figures.show(figure, bell_at_s=figures.clock_s)


def _step_aside(cue: Cue) -> None:
    life_of(cue).crowd.people.wary_s[figure_of(cue).number] = _ASIDE_S


def _face(cue: Cue, spot: Location) -> None:
    life, figure = life_of(cue), figure_of(cue)
    if not life.errands.is_sitting(figure):
        life.errands.cancel(figure)
        here = life.crowd.planner.location(figure.number)
        life.crowd.halt(figure.number, heading_to(here.xz, spot.xz))


def _unsayable(given: Mapping[str, Any]) -> str:
    count = len(" ".join(given["text"].split()))
    problem = f"a figure says 1 to {MAX_SAID_CHARACTERS} characters at a time, not {count}."
    return "" if 0 < count <= MAX_SAID_CHARACTERS else problem


def _say(cue: Cue, text: str) -> None:
    life_of(cue).figures.say(figure_of(cue), text)


def _gesture(cue: Cue, gesture: str) -> None:
    figures = life_of(cue).figures
    figures.show(figure_of(cue), clip=gesture, clip_at_s=figures.clock_s, clip_loops=False)


def _fill(cue: Cue, number: float) -> None:
    life = life_of(cue)
    life.population.wanted = min(max(math.floor(number + 0.5), 0), life.most)
