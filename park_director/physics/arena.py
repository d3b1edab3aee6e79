"""Steps the bodies of one locale that are awake."""

from collections import Counter
from collections.abc import Sequence

import mujoco
import numpy as np

from network_layer.kinds.bodies import FASTEST_M_S
from park_director.physics.pool import STEP_S, Pool, Slot
from park_director.physics.rigid import Rigid
from park_director.physics.surroundings import UPWARD, lay_ground, raise_walls
from park_world.plans.plan import STEP_M
from park_world.solids.locale import Locale

STEPS_IN_BEAT = 3
BEAT_S = STEPS_IN_BEAT * STEP_S  # The surroundings and the controllers are renewed this often.
_CALM_M_S = 0.02
_OVER_A_STEP_M, _TO_THE_END = 0.15, 1.8
_SLOTS_AT_ONCE = 2
_SHRINKS_AFTER_S = 2.0
_BAD = mujoco.mjtWarning.mjWARN_BADQACC


class Arena:
    def __init__(self) -> None:
        self._pool = Pool({})
        self._seated: list[Rigid] = []
        self._slots: list[Slot] = []
        self._roomy_s = 0.0

    def beat(self, locale: Locale, bodies: Sequence[Rigid]) -> None:
        self._seat(bodies)
        pool, model, data = self._pool, self._pool.model, self._pool.data
        seats = list(zip(bodies, self._slots, strict=True))
        data.qpos[:], data.qvel[:], data.qfrc_applied[:] = model.qpos0, 0.0, 0.0
        for body, slot in seats:
            data.qpos[slot.positions], data.qvel[slot.speeds] = body.positions, body.speeds
            if body.design.is_fixed:
                model.body_pos[slot.body] = body.centre
                model.body_quat[slot.body] = np.roll(body.mount.attitude, 1)
                data.qfrc_applied[slot.speeds.start] = body.load_n_m
            if body.design.motors:
                data.ctrl[slot.motors] = body.controls_n_m()
                model.actuator_forcerange[slot.motors] = body.limits_n_m[:, None] * (-1, 1)
        self._surround(locale, [(b, slot) for b, slot in seats if b.design.role == "loose"])
        mujoco.mj_step(model, data, STEPS_IN_BEAT)
        if data.warning[_BAD].number:  # MuJoCo has thrown its state away, so they stop dead.
            mujoco.mj_resetData(model, data)
            for body in bodies:
                body.speeds[:], body.calm_s = 0.0, np.inf
            return
        for body, slot in seats:
            if body.design.role != "striker":
                _read(pool, body, slot)

    def _surround(self, locale: Locale, seats: list[tuple[Rigid, Slot]]) -> None:
        if not seats:
            return
        for body, slot in seats:
            if body.design.drapes:
                self._drape(locale, body, slot)
        if plain := [seat for seat in seats if not seat[0].design.drapes]:
            centres = np.array([body.centre for body, _ in plain])
            before_m = np.array([body.ground_m for body, _ in plain])
            planes = [slot.planes[0] for _, slot in plain]
            heights_m = lay_ground(self._pool, planes, locale, centres, before_m)
            for (body, _), height_m in zip(plain, heights_m.tolist(), strict=True):
                body.ground_m = height_m
        if free := [(body, slot) for body, slot in seats if not body.design.is_fixed]:
            rows = np.array([(body.centre, body.speeds[:3]) for body, _ in free])
            raise_walls(self._pool, locale.walls_near(rows[:, 0] + rows[:, 1] * BEAT_S))
            if rising := [seat for seat in free if seat[0].speeds[1] > 1.0]:
                self._duck(locale, rising)

    def _drape(self, locale: Locale, body: Rigid, slot: Slot) -> None:
        """A link lies on the highest step that it spans, and goes over one that it is pushed at."""
        pool = self._pool
        mujoco.mj_kinematics(pool.model, pool.data)
        links = pool.model.body_rootid == slot.body
        origins, centres = pool.data.xpos[links], pool.data.xipos[links]
        along = np.stack([centres, origins, origins + _TO_THE_END * (centres - origins)])
        along[..., 1] = np.maximum(centres[:, 1], body.centre[1]) + _OVER_A_STEP_M
        highest = locale.ground_m(along - (0.0, STEP_M, 0.0)).argmax(axis=0)
        over = along[highest, np.arange(len(centres))]
        body.links_ground_m = lay_ground(pool, slot.planes, locale, over, body.links_ground_m)

    def _duck(self, locale: Locale, rising: list[tuple[Rigid, Slot]]) -> None:
        """They bounce off a ceiling, or the underside of a deck."""
        points = np.add([body.centre for body, _ in rising], (0.0, 0.15 - STEP_M, 0.0))
        for (body, slot), ceiling_m in zip(rising, locale.ceiling_m(points), strict=True):
            if body.centre[1] + 0.7 * body.design.reach_m + body.speeds[1] * BEAT_S > ceiling_m:
                self._pool.data.qvel[slot.speeds.start + 1] *= -body.design.bounce

    def _seat(self, bodies: Sequence[Rigid]) -> None:
        """Compiling takes milliseconds, so the pool grows in steps and shrinks late."""
        spare = sum(self._pool.counts.values()) - len(bodies)
        self._roomy_s = self._roomy_s + BEAT_S if spare > 8 + len(bodies) // 2 else 0.0
        shrinks = self._roomy_s > _SHRINKS_AFTER_S
        if bodies == self._seated and not shrinks:
            return
        needed = Counter(body.design for body in bodies)
        counts = {} if shrinks else dict(self._pool.counts)
        for design, count in needed.items():
            if count > counts.get(design, 0):
                counts[design] = count + (_SLOTS_AT_ONCE + count // 4) * (not design.joints)
        if counts != self._pool.counts:
            self._pool, self._roomy_s = Pool(counts), 0.0
        pool, model = self._pool, self._pool.model
        free = {design: iter(slots) for design, slots in pool.slots.items()}
        self._seated, self._slots = list(bodies), [next(free[body.design]) for body in bodies]
        # An empty slot falls through the air, far overhead, and meets nothing.
        model.geom_contype[:] = model.geom_conaffinity[:] = 0
        for slot in (slot for slots in free.values() for slot in slots):
            model.geom_pos[slot.planes], model.geom_quat[slot.planes] = (0, -900, 0), UPWARD
        for slot in self._slots:
            model.geom_contype[slot.geoms] = pool.masks[0][slot.geoms]
            model.geom_conaffinity[slot.geoms] = pool.masks[1][slot.geoms]


def _read(pool: Pool, body: Rigid, slot: Slot) -> None:
    data = pool.data
    body.positions[:], body.speeds[:] = data.qpos[slot.positions], data.qvel[slot.speeds]
    if body.design.motors:
        body.integrate(data.actuator_length[slot.motors], data.actuator_force[slot.motors], BEAT_S)
    speeds = list(map(abs, body.speeds.tolist()))
    sliding_m_s = 0.0 if body.design.is_fixed else max(speeds[:3])
    turning_m_s = max(speeds[0 if body.design.is_fixed else 3 :]) * min(body.design.reach_m, 1.0)
    if sliding_m_s > FASTEST_M_S:
        body.speeds[:3] *= FASTEST_M_S / sliding_m_s
    is_calm = max(sliding_m_s, turning_m_s / 2) < _CALM_M_S
    body.calm_s = body.calm_s + BEAT_S if is_calm else 0.0
