"""What viewers believe of each figure's motion, so that only news is sent."""

import math
from collections.abc import Iterator

import numpy as np

from network_layer import Motion, Parent
from network_layer.world.motion import HEARTBEAT_S
from park_director.crowd import Crowd, Mode

# Looser than a visitor's own: nobody steers these, and viewers ease a correction in.
DRIFT_M, DRIFT_UP_M, DRIFT_RAD, CRANK_DRIFT_RAD = 0.12, 0.25, 0.14, 0.8
_DRIFT_M_S = 0.6
_TURN_SHARE = 0.08  # of each tick's turn that goes into the one that is sent
_SLIGHT_TURN_RAD_S = 0.02
_STEEPEST = 0.3


class Reckoning:
    def __init__(self, crowd: Crowd) -> None:
        self._people, count = crowd.people, len(crowd.people.mode)
        self._parents = [Parent(name) for name in crowd.locales]
        self._turn_rad_s = np.zeros(count)
        self._at, self._velocity = np.zeros(count, complex), np.zeros(count, complex)
        # Height, heading and the cranks' angle; and the rates of those.
        self._values, self._rates = np.zeros((3, count)), np.zeros((3, count))
        self._time_s, self._locale = np.zeros(count), np.full(count, -1)

    def forget(self, number: int) -> None:
        """Its motion is news at the next call."""
        self._locale[number] = -1

    def standing(self, number: int, time_s: float) -> Motion:
        people, at = self._people, complex(self._people.at[number])
        heading_rad = math.remainder(people.heading_rad[number], math.tau)
        position, parent = (
            (at.imag, float(people.y[number]), at.real),
            self._parents[people.locale[number]],
        )
        return Motion(position, heading_rad, time_s=time_s, parent=parent)

    def news(self, time_s: float) -> Iterator[tuple[int, Motion]]:
        """Call it once a tick. Each motion is taken to have been sent."""
        people = self._people
        self._turn_rad_s += _TURN_SHARE * (people.turn_rad_s - self._turn_rad_s)
        speed_m_s, is_going = np.abs(people.velocity), people.mode == Mode.GOING
        steady_rad_s = self._turn_rad_s * (np.abs(self._turn_rad_s) > _SLIGHT_TURN_RAD_S)
        turn_rad_s = np.where(is_going & (speed_m_s > 0.6), steady_rad_s, people.turn_rad_s)
        most_m_s = np.where(people.mode == Mode.GLIDING, np.inf, _STEEPEST * speed_m_s)
        values = np.array([people.y, people.heading_rad, people.crank_rad])
        rates = np.array(
            [people.climb_m_s.clip(-most_m_s, most_m_s), turn_rad_s, people.crank_rad_s]
        )

        elapsed_s = time_s - self._time_s
        half_rad = self._rates[1] * elapsed_s / 2
        half = np.exp(1j * half_rad)
        reckoned = self._at + self._velocity * elapsed_s * half * np.sinc(half_rad / np.pi)
        errors = np.abs(self._values + self._rates * elapsed_s - values)
        is_still, was_still = (
            ~((people.velocity != 0) | rates.any(0)),
            ~((self._velocity != 0) | self._rates.any(0)),
        )
        strays = (errors > np.array([[DRIFT_UP_M], [DRIFT_RAD], [CRANK_DRIFT_RAD]])).any(axis=0)
        strays |= np.abs(reckoned - people.at) > DRIFT_M
        strays |= np.abs(self._velocity * half * half - people.velocity) > _DRIFT_M_S
        strays |= (is_still != was_still) | (self._locale != people.locale)
        strays |= ~is_still & (np.abs(elapsed_s) >= HEARTBEAT_S)
        rows = np.flatnonzero(strays & (people.mode != Mode.ABSENT))
        if not len(rows):
            return
        at, velocity = people.at[rows], people.velocity[rows]
        self._at[rows], self._velocity[rows], self._time_s[rows] = at, velocity, time_s
        self._values[:, rows], self._rates[:, rows] = values[:, rows], rates[:, rows]
        self._locale[rows] = people.locale[rows]
        angles_rad = (values[1:, rows] + np.pi) % math.tau - np.pi
        table = np.array(
            [
                at.imag,
                values[0, rows],
                at.real,
                velocity.imag,
                velocity.real,
                *angles_rad,
                *rates[:, rows],
            ]
        )
        for number, locale, row in zip(
            rows.tolist(), people.locale[rows].tolist(), table.T.tolist(), strict=True
        ):
            x, y, z, x_m_s, z_m_s, heading_rad, crank_rad, y_m_s, turn, crank = row
            moves = (x_m_s, y_m_s, z_m_s), turn, crank_rad, crank
            yield number, Motion((x, y, z), heading_rad, *moves, time_s, self._parents[locale])
