"""What the residents do when nobody has told them anything: serve, sip, and put things right."""

import math
import random
from collections import Counter
from collections.abc import Callable

from avatars_hanim.planning import SITTING, STANDING, Plan, Task, Thing
from avatars_hanim.words import plan_command
from network_layer import LOAN, Station, WorldObject
from network_layer.kinds import PERFORMANCE
from network_layer.world.objects import UNMOVED
from park_director.acting.actions import TAKE_PLACE
from park_director.acting.actions.handling import EMPTY
from park_director.acting.run import Run
from park_director.acting.troupe import Troupe

WAITER = "waiter"  # A resident who has this figure serves.
LEFT_ALONE_S = 180.0  # after which a resident or an item goes back
WAITER_RESUMES_S = 45.0
KEPT_S = 900.0  # by a figure that is no resident, after which an item goes back by itself
_SIPS_S = (25.0, 80.0)
_LOW = 0.2  # of the pitcher, which then fills no glass
_BEFORE_A_SITTER_M = 0.8
_IN_PLACE_M = 0.1
_TRIES, _RETRY_S = 3, 6.0


class Household:
    def __init__(self, station: Station, troupe: Troupe, renew: Callable[[str], None]) -> None:
        self._station, self._troupe, self._scene, self._renew = station, troupe, troupe.scene, renew
        self._chance = random.Random(0)
        self._handled_s: dict[str, float] = {}  # by resident
        self._rests: dict[str, tuple[object, float]] = {}  # by item: where, and since when
        self._poses: dict[str, object] = {}
        self._idle_at: dict[str, tuple[object, ...]] = {}  # of those with nothing to do
        self._sips_s: dict[str, float] = {}
        self._tries: Counter[str] = Counter()  # to get something back to its place
        self._chores: dict[str, tuple[Run | None, float]] = {}  # each resident's last
        self._now = 0.0

    def step(self, *, is_watched: bool) -> None:
        self._now, opening = self._station.monotonic(), self._scene.opening
        objects = (self._station.get(key) for key in opening)
        own = [each for each in objects if each and each.owner == self._station.id]
        things = {each.id: thing for each in own if (thing := self._scene.thing(each.id))}
        items = [thing for thing in things.values() if not thing.figure and not thing.beyond]
        for each in own:
            if opening[each.id].figure:
                self._note_handling(each)
            else:
                self._note_rest(each)
        alone_s = {each.id: self._alone_s(each.id) for each in own if opening[each.id].figure}
        is_watched |= min(alone_s.values(), default=math.inf) < LEFT_ALONE_S
        for each in own:
            if each.id not in things and each.id not in alone_s:
                self._renew(each.id)  # It is nowhere in the park.
            elif each.id in alone_s and self._is_free(each.id):
                self._occupy(each, things.get(each.id), items, alone_s[each.id], is_watched)

    def _occupy(
        self, found: WorldObject, me: Thing | None, items: list[Thing], alone_s: float, sips: bool
    ) -> None:
        serves = self._scene.opening[found.id].figure == WAITER
        if alone_s < (WAITER_RESUMES_S if serves else LEFT_ALONE_S):
            return
        if me is None:
            self._renew(found.id)
            return
        if alone_s >= LEFT_ALONE_S:
            self._unpose(found)
        if serves and self._serve(me, items):
            return
        for item in items:
            is_stray = serves and self._is_stray(item)
            if item.on == me.id or is_stray:
                self._put_back(me, item)
                return
        if not self._go_back(me) and sips and not serves:
            self._sip(me, items)

    def _serve(self, waiter: Thing, items: list[Thing]) -> bool:
        """The three rules of the lodge's waiter. The last, to wait by the door, is anyone's."""
        is_a, booked = self._scene.vocabulary.is_a, self._troupe.stage.bookings.of_others(waiter.id)
        free = [each for each in items if each.id not in booked and each.locale == waiter.locale]
        pitchers = (each for each in free if is_a(each, "pitcher"))
        pitcher = next((p for p in pitchers if not p.hand or p.on == waiter.id), None)
        if pitcher is None:
            return False
        wanting = [pitcher] if pitcher.level < _LOW else []
        wanting += [e for e in free if is_a(e, "glass") and e.level < EMPTY and self._is_served(e)]
        for vessel in wanting:
            if self._tries[f"fill {vessel.id}"] < _TRIES:
                self._tries[f"fill {vessel.id}"] += 1
                self._begin(waiter, self._planned(waiter, "fill {thing}", vessel.id))
                return True
        for item in items:  # He tries again once anything about it has changed.
            if item not in wanting or self._now - self._chores[waiter.id][1] > LEFT_ALONE_S:
                self._tries.pop(f"fill {item.id}", None)
        return False

    def _is_served(self, glass: Thing) -> bool:
        """Whether it stands in front of someone who sits."""
        seats = (
            each
            for each in self._scene.fixed.values()
            if each.locale == glass.locale
            and math.dist(each.spot.xz, glass.spot.xz) < _BEFORE_A_SITTER_M
        )
        return bool(glass.on) and not glass.hand and any(self._scene.sitters(s.id) for s in seats)

    def _is_stray(self, item: Thing) -> bool:
        home = self._scene.opening[item.id]
        if _is_at(item, home):
            self._tries.pop(item.id, None)
            return False
        if item.hand and item.on in self._scene.opening:
            return False  # That resident will put it back.
        return self._now - self._rests[item.id][1] > (KEPT_S if item.hand else LEFT_ALONE_S)

    def _put_back(self, me: Thing, item: Thing) -> None:
        home, is_mine = self._scene.opening[item.id], item.on == me.id
        self._tries[item.id] += 1
        is_lost = not is_mine and (item.hand or item.locale != home.locale)
        if is_lost or not home.on or self._tries[item.id] > _TRIES:
            del self._tries[item.id]
            self._renew(item.id)
        else:
            self._begin(me, self._planned(me, "put {thing} on {other}", item.id, home.on))

    def _go_back(self, me: Thing) -> bool:
        """False if it is there, or as near as it can be."""
        home = self._scene.opening[me.id]
        sitters = self._scene.sitters(home.on) if home.on else []
        if me.on and len(self._scene.sitters(me.on)) > 1:  # Two halves of the park have met again.
            self._begin(me, Plan(me.id, (Task("stand"),)))
            return True
        is_home = me.on == home.on if home.on else me.posture == STANDING and _is_at(me, home)
        if is_home or (sitters and me.locale == home.locale):
            self._tries.pop(me.id, None)
            return False
        self._tries[me.id] += 1
        is_level = me.locale == home.locale and abs(me.spot.position[1] - home.spot.position[1]) < 1
        if self._tries[me.id] > _TRIES:
            del self._tries[me.id]
            self._renew(me.id)
        elif home.on and not sitters:
            self._begin(me, self._planned(me, "sit on {thing}", home.on))
        elif is_level:
            self._begin(me, Plan(me.id, (Task(TAKE_PLACE),)))
        else:
            self._begin(me, self._planned(me, "go to {thing}", self._scene.near(home).id))
        return True

    def _sip(self, me: Thing, items: list[Thing]) -> None:
        due_s = self._sips_s.setdefault(me.id, self._now + self._chance.uniform(2.0, _SIPS_S[0]))
        if self._now < due_s or me.posture != SITTING:
            return
        self._sips_s[me.id] = self._now + self._chance.uniform(*_SIPS_S)
        for glass in items:
            is_mine = glass.owner == me.name and _is_at(glass, self._scene.opening[glass.id])
            if is_mine and glass.level >= EMPTY:
                tasks = (
                    Task("pick_up", glass.id, side="r"),
                    Task("drink", glass.id, glass.id, "r", "sip", after=(0,)),
                    Task("put_down", glass.on, glass.id, "r", after=(1,)),
                )
                self._begin(me, Plan(me.id, tasks))
                return

    def _unpose(self, found: WorldObject) -> None:
        played = {*PERFORMANCE, LOAN} & found.properties.keys()
        if played or found.joints or found.pelvis != UNMOVED:
            joints = dict.fromkeys(found.joints)
            self._station.change(found.id, dict.fromkeys(played), joints, pelvis=UNMOVED)

    def _note_handling(self, resident: WorldObject) -> None:
        """A tapped pose or a move on the map may come with no lease that is ever seen."""
        key, played = resident.id, [resident.properties.get(name) for name in sorted(PERFORMANCE)]
        pose = resident.joints, resident.pelvis, played
        is_posed = bool(resident.joints) or resident.pelvis != UNMOVED or any(played)
        place = resident.created, resident.motion.parent, resident.motion.position
        was = self._idle_at.pop(key, place)
        is_idle = key not in self._troupe.busy and not resident.holders
        if is_idle:
            self._idle_at[key] = place
        is_moved = is_idle and was != place and was[0] == resident.created
        is_reposed = is_posed and pose != self._poses.get(key)
        if is_moved or is_reposed or self._scene.is_controlled(resident):
            self._handled_s[key] = self._now
        self._poses[key] = pose

    def _note_rest(self, item: WorldObject) -> None:
        place = item.motion.parent, item.motion.position
        if self._rests.get(item.id, (None,))[0] != place:
            self._rests[item.id] = place, self._now

    def _alone_s(self, resident_id: str) -> float:
        member = self._troupe.members.get(resident_id)
        if member and (member.was_commanded or any(not run.is_chore for run in member.runs)):
            member.was_commanded, self._handled_s[resident_id] = False, self._now
        return self._now - self._handled_s.get(resident_id, -math.inf)

    def _is_free(self, resident_id: str) -> bool:
        run, began_s = self._chores.setdefault(resident_id, (None, -math.inf))
        went_well = run is not None and run.failure is None
        return resident_id not in self._troupe.busy and (
            went_well or self._now - began_s > _RETRY_S
        )

    def _planned(self, me: Thing, command: str, thing: str, other: str = "") -> Plan | None:
        vocabulary, situation = self._scene.vocabulary, self._scene.situation()
        # The world may have changed since this step began, as when a hub comes back.
        if not {me.id, thing, other} <= {"", *(each.id for each in situation.things)}:
            return None
        plan = plan_command(vocabulary, situation, me.id, command, thing, other)
        return plan if isinstance(plan, Plan) else None

    def _begin(self, me: Thing, plan: Plan | None) -> None:
        self._idle_at.pop(me.id, None)
        run = self._troupe.start(Run(plan, is_chore=True)) if plan else None
        self._chores[me.id] = run, self._now


def _is_at(thing: Thing, home: Thing) -> bool:
    away_m = math.dist(thing.spot.position, home.spot.position)
    return thing.locale == home.locale and not thing.hand and away_m < _IN_PLACE_M
