"""The words that scenarios have for the obstacle course. A group is named in quotes."""

import math
from collections.abc import Mapping
from typing import Any

from network_layer.kinds.bodies import FASTEST_M_S
from park_director.physics.live.physics import Physics
from park_director.scenarios import CannotError, Cue, Location, Registry
from park_director.scenarios.naming import guess, named
from park_world.playground import GROUPS
from park_world.rolling import GRAVITY_M_S2


def with_physics_words(registry: Registry, physics: Physics | None = None) -> Registry:
    """Without `physics`, files can be checked but not run."""
    words = _Words(physics)
    for pattern, done, help in (
        ("tidy {text}", words.tidy, "A group of the course flies home, once nobody is in the way."),
        ("launch {text} [at {speed}]", words.launch, "Straight up: 8 m/s unless it says."),
        ("throw {text} to {spot}", words.throw, "In an arc that comes down there."),
        (
            "turn {text} to {number} degrees",
            words.turn,
            "The target of a gate's or see-saw's motor.",
        ),
    ):
        registry.verb(pattern, done, help, personal=False, check=_unknown_group)
    for pattern, holds, help in (
        ("{text} (is|are) down", words.is_down, "All of that group has fallen over."),
        ("{number} of {text} (is|are) down", words.is_down, "At least so many have."),
        ("{text} (is|are) tidy", words.is_tidy, "All of that group is in its place."),
    ):
        registry.condition(pattern, holds, help, every_s=0.25, check=_unknown_group)
    return registry


def _unknown_group(given: Mapping[str, Any]) -> str:
    if named(text := given["text"], GROUPS):
        return ""
    fix = guess(text, GROUPS) or f" It has: {', '.join(GROUPS)}."
    return f'the obstacle course has no group called "{text}".{fix}'


class _Words:
    def __init__(self, physics: Physics | None) -> None:
        self._given = physics

    @property
    def _physics(self) -> Physics:
        if self._given is None:
            raise CannotError("this park has no loose bodies")
        return self._given

    def tidy(self, _: Cue, text: str) -> None:
        self._physics.course.tidy(self._group(text))

    def launch(self, cue: Cue, text: str, speed: float = 8.0) -> None:
        for key in self._members(text, hinged=False):
            x, z, *spin = (cue.random.uniform(-1, 1) for _ in range(5))
            velocity, spin_rad_s = (x / 2, speed, z / 2), (4 * spin[0], 4 * spin[1], 4 * spin[2])
            state = self._physics.engine.state(key)
            self._physics.launch(key, state._replace(velocity=velocity, spin_rad_s=spin_rad_s))

    def throw(self, _: Cue, text: str, spot: Location) -> None:
        for key in self._members(text, hinged=False):
            state = self._physics.engine.state(key)
            x, y, z = (
                end - start for end, start in zip(spot.position, state.position, strict=True)
            )
            flight_s = max(math.sqrt(2 * math.hypot(x, y, z) / GRAVITY_M_S2), 0.5)
            velocity = x / flight_s, y / flight_s + GRAVITY_M_S2 * flight_s / 2, z / flight_s
            if spot.locale != state.locale or math.hypot(*velocity) > FASTEST_M_S:
                raise CannotError("that is too far to throw")
            self._physics.launch(key, state._replace(velocity=velocity))

    def turn(self, _: Cue, text: str, number: float) -> None:
        """The second of two gates faces the other way, and must open to the same side."""
        for n, key in enumerate(self._members(text, hinged=True)):
            hinge = self._physics.engine.bodies[key].design.joints[0]
            low_rad, high_rad = hinge.limits_rad or (0, 0)
            angle_rad = math.radians(number) * (-1) ** n
            self._physics.targets_rad[key] = min(max(angle_rad, low_rad), high_rad)

    def is_down(self, _: Cue, text: str, number: float | None = None) -> bool:
        course, group = self._physics.course, self._group(text)
        return course.fallen(group) >= (len(course.groups[group]) if number is None else number)

    def is_tidy(self, _: Cue, text: str) -> bool:
        return not self._physics.course.astray(self._group(text))

    def _group(self, text: str) -> str:
        if (group := named(text, self._physics.course.groups)) is None:
            raise CannotError(f'this park has no "{text}"')
        return group

    def _members(self, text: str, *, hinged: bool) -> list[str]:
        """Those that are not in somebody's hand, or on their way home."""
        bodies = self._physics.engine.bodies
        keys = [key for key in self._physics.course.groups[self._group(text)] if key in bodies]
        if any(bodies[key].design.is_fixed != hinged for key in keys):
            raise CannotError(f'"{text}" has no motor' if hinged else f'"{text}" is fixed in place')
        return keys
