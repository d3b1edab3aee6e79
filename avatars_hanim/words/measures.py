"""How often, how far and how long, within what can be asked."""

import math

from avatars_hanim.planning.effects import Impossible
from avatars_hanim.planning.planner import PACES, WALK_M_S
from avatars_hanim.planning.vocabulary import Verb
from avatars_hanim.words.syntax.clauses import Reading

MAX_TIMES, MAX_METRES, MAX_SECONDS, MAX_TURNS = 10, 100.0, 600.0, 3
MAX_SAID_CHARACTERS = 280  # as the hub allows. Importing its limit would bring in Twisted.
_LASTING = ("wave", "look_at", "point", "reach", "follow", "stop")


def times(reading: Reading) -> int:
    count = reading.measures.get("times", 1.0)
    if not 1 <= count <= MAX_TIMES or count % 1:
        raise Impossible(f"A thing can be done from 1 to {MAX_TIMES} times in one command.")
    return int(count)


def amount(reading: Reading, verb: Verb) -> tuple[float, float]:
    """The action's own amount, and the seconds of a pause after it."""
    seconds = _within(reading, "seconds", MAX_SECONDS, f"{MAX_SECONDS / 60:g} minutes")
    metres = _within(reading, "metres", MAX_METRES, f"{MAX_METRES:g} metres")
    radians = _within(reading, "radians", MAX_TURNS * math.tau + 1e-6, f"{MAX_TURNS} full turns")
    if verb.action == "step_forward":
        speed_m_s = WALK_M_S * next((PACES[tag] for tag in reading.tags if tag in PACES), 1.0)
        return metres or min(seconds * speed_m_s, MAX_METRES), 0.0
    if verb.action in (*_LASTING, "go_limp"):
        return seconds, 0.0
    return radians, seconds


def speech(reading: Reading) -> str:
    if len(reading.words) > MAX_SAID_CHARACTERS:
        raise Impossible(f"A figure says at most {MAX_SAID_CHARACTERS} characters at a time.")
    return reading.words


def _within(reading: Reading, measure: str, most: float, in_words: str) -> float:
    if not 0 < reading.measures.get(measure, most) <= most:
        raise Impossible(f"Give an amount that is more than 0 and at most {in_words}.")
    return reading.measures.get(measure, 0.0)
