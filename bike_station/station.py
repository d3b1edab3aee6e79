"""Joins a bike's controls to its ride, and keeps its rider in the world."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bike_station.controls import open_controls
from bike_station.effort import Effort
from bike_station.hooks import Hooks, Sample, Visit
from bike_station.riding import Ride
from bike_station.riding.loose import Loose
from bike_station.settings import BikeSettings
from bike_station.visits import RideRules
from bike_station.visits.gathering import Gathering
from bike_station.visits.neighbours import Neighbours
from bike_station.visits.stages import Stages
from bike_station.visits.visitor import Visitor
from network_layer import RIDER, Event, Furnishings, Motion, Presence, Rider, Station
from network_layer.client.show import show_of
from network_layer.client.turns import turn_of
from network_layer.guarding.names import fresh_name
from network_layer.kinds.blocks import DISMISS
from network_layer.kinds.riding import ENDED, FREE, RIDING
from network_layer.kinds.show import CLOSED
from network_layer.kinds.voices import MICROPHONE, Microphone
from park_world import PARK_LOCALE, Park

LONGEST_STEP_S = 0.5  # after a stall, the rider carries on from where they were
CLOSED_STEP_S = 0.25
_USUAL_RULES = RideRules()


class BikeStation:
    def __init__(
        self,
        station: Station,
        park: Park,
        settings: BikeSettings,
        figure: str | Callable[[], str],
        monotonic: Callable[[], float] = time.monotonic,
        *,
        rules: RideRules = _USUAL_RULES,
        hooks: Sequence[Hooks] = (),
        chance: random.Random | None = None,
    ) -> None:
        """`figure` is a content hash, or gives one for each visitor without waiting."""
        self._station, self._settings, self._hooks, self._now = station, settings, hooks, monotonic
        self._next_figure = figure if callable(figure) else lambda: figure
        self._chance = chance or random.Random()
        self._ride = Ride(park, settings.mass_kg, settings.lane, assist=rules.assist)
        self._ride.freewheeling = True
        self._controls = open_controls(settings, self._ride, station)
        self._furnishings = Furnishings(station, park)
        self._presence = Presence(station, RIDER, settings.name)
        self._neighbours = Neighbours(station, self._presence.id)
        self._loose = Loose(station, park)
        self._gathering = Gathering(station, self._neighbours, self._chance)
        self._stages = Stages(rules, self._is_speaking)
        self._visitor: Visitor | None = None
        self._carried: Motion | None = None
        self._rider = self._nobody(Rider())
        self._told: tuple[Rider, dict[str, Any]] = (self._rider, self._rider.properties())
        self._stepped_at = monotonic()
        self._dismissed_s: object = None  # when the visit began that staff have ended
        station.listen(self._hear)

    @property
    def ridden_m(self) -> float:
        """By all of its visitors."""
        return self._ride.ridden_m

    def step(self) -> None:
        """Call it about 60 times a second, whether or not the hub is there. It never waits."""
        now, time_s = self._now(), self._station.park_time()
        turn, show = turn_of(self._station), show_of(self._station)
        elapsed_s = min(now - self._stepped_at, LONGEST_STEP_S)
        if show.hours == CLOSED and self._rider.stage == FREE and elapsed_s < CLOSED_STEP_S:
            return
        self._stepped_at = now
        effort, ride = self._controls.effort(elapsed_s), self._ride
        ride.park = self._furnishings.park
        moving = ride.speed_m_s > 0 or self._carried is not None
        change = self._stages.advance(effort, moving, turn, show, time_s, elapsed_s)
        if self._visitor and self._dismissed_s == self._rider.began_s and not change.begins:
            change = self._stages.dismiss()
        if show.rests:  # Nobody can see the way. Whoever pedals on keeps their visit.
            effort = Effort(brake=1.0, helm=effort.helm)
        if change.ends:
            self._end_visit()
        if self._rider.stage == ENDED and self._stages.stage != ENDED:
            self._rider = self._nobody(self._rider)
            ride.begin()
        if change.begins:
            self._begin_visit(time_s)
        present = self._rider.stage != FREE
        ride.others = self._neighbours.around(ride.park, ride.locale, ride.body, time_s) * present
        self._loose.act_on(ride, time_s, elapsed_s)
        if self._visitor:
            self._ride_on(self._visitor, effort, time_s, elapsed_s)
        else:
            self._wait(elapsed_s)
        if show.rests:
            self._controls.release()
        else:
            self._controls.resist(elapsed_s)
        self._publish(time_s)

    def close(self) -> None:
        """Leaves an ergometer at its lightest. The rider leaves the park with the link."""
        self._controls.close()
        self._end_visit()
        self._gathering.close()
        self._loose.close()
        for hook in self._hooks:
            hook.close()

    def _hear(self, event: Event) -> None:
        is_ours = event.kind == DISMISS and event.home == self._station.venue
        if is_ours and event.details.get("rider") == self._presence.id:
            self._dismissed_s = event.details.get("began_s")

    def _is_speaking(self) -> bool:
        microphones = map(Microphone.of, self._station.objects(MICROPHONE))
        heard = any(each.speaking and each.figure == self._presence.id for each in microphones)
        return heard and self._station.online

    def _nobody(self, last: Rider) -> Rider:
        """It wears the next figure, so that walls have that ready. A class keeps its metres."""
        settings = self._settings
        return Rider(
            figure=self._next_figure(),
            vehicle=settings.vehicle,
            by_keyboard=settings.protocol == "keyboard",
            bike=settings.lane + 1,
            colour=settings.colour,
            through_eyes=settings.through_eyes,
            stage=FREE,
            turn_s=last.turn_s,
            turn_m=last.turn_m,
        )

    def _begin_visit(self, time_s: float) -> None:
        self._gathering.cancel()
        # The first bikes of two venues may begin at once, and must not do so on the very same spot.
        self._ride.begin(self._neighbours.all_in(PARK_LOCALE, time_s), self._chance.uniform(0, 0.4))
        taken = {str(each.properties.get("visitor")) for each in self._station.objects(RIDER)}
        name, stages = fresh_name(self._chance, taken), self._stages
        rider = replace(self._rider, stage=RIDING, visitor=name, began_s=time_s)
        if stages.in_turn:
            rider = replace(rider, turn_s=stages.turn_s, turn_m=0.0)
        self._rider, self._visitor = rider, Visitor(rider, self._ride, in_turn=stages.in_turn)
        names = self._presence.id, self._settings.name, name
        for hook in self._hooks:
            hook.began(Visit(*names, rider.figure, rider.vehicle, time_s))

    def _end_visit(self) -> None:
        if visitor := self._visitor:
            summary = visitor.leave()
            self._rider = replace(visitor.rider, stage=ENDED)
            self._visitor = self._carried = None
            self._gathering.cancel()
            for hook in self._hooks:
                hook.ended(summary)

    def _ride_on(self, visitor: Visitor, effort: Effort, time_s: float, elapsed_s: float) -> None:
        ride = self._ride
        self._carried, is_transport = None, False
        for hook in () if self._stages.held else self._hooks:
            if carried := hook.carry(ride, effort, elapsed_s, time_s):
                self._carried, is_transport = carried, hook.is_transport
                break
        if self._carried and not is_transport:
            self._gathering.cancel()
            ride.carry(self._in_locale(self._carried) or ride.motion(time_s), effort, elapsed_s)
        else:
            self._gathering.advance(ride, time_s, elapsed_s)
            (ride.stand if self._stages.held or is_transport else ride.advance)(effort, elapsed_s)
        visitor.note(effort, self._stages, time_s, elapsed_s)
        self._rider = visitor.rider
        if self._hooks and not self._stages.held:
            progress = ride.speed_m_s, visitor.tally.ridden_m, ride.road.grade, ride.assist
            sample = Sample(ride.motion(time_s), effort, *progress)
            for hook in self._hooks:
                hook.stepped(sample)

    def _wait(self, elapsed_s: float) -> None:
        """A bike whose turn is up comes to a stop."""
        if self._ride.speed_m_s:
            self._ride.advance(Effort(brake=1.0), elapsed_s)
        else:
            self._ride.stand(Effort(), elapsed_s)
        self._ride.freewheeling = True

    def _in_locale(self, motion: Motion) -> Motion | None:
        """None if what it rides on has gone."""
        if motion.parent.site is None:
            return motion
        carrier = self._station.get(motion.parent.name)
        if carrier and (placed := self._station.placement(carrier.id)):
            return motion.carried_by(placed, carrier.site(motion.parent.site))
        return None

    def _publish(self, time_s: float) -> None:
        if self._told[0] is not self._rider:
            self._told = self._rider, self._rider.properties()
        properties = self._told[1] | {"unheard": not self._controls.is_heard()}
        for hook in self._hooks:
            properties |= hook.properties()
        motion = self._ride.motion(time_s)
        if self._carried and self._in_locale(self._carried):
            motion = replace(
                self._carried, phase_rad=motion.phase_rad, phase_rad_s=motion.phase_rad_s
            )
        self._presence.update(properties, motion)
