"""A world for scenarios, in which figures go straight to where they are sent."""

import math
from dataclasses import replace
from textwrap import dedent

from park_director.scenarios import TICK_S, Engine, Location, Registry, Someone, read_text
from park_world import default_park

SIGHT_M = 50.0


def at(x, z, heading_rad=0.0, locale="park"):
    return Location(locale, (x, 0.0, z), heading_rad)


def _go(cue, spot, speed=2.0, duration=None):
    stage = cue.world
    if duration:
        speed = stage.find(cue.who).at.distance_m(spot) / duration
    task = cue.task(lambda: stage.going.pop(cue.who))
    stage.going[cue.who] = spot, speed, task
    return task


def _say(cue, text):
    cue.world.said.append((round(cue.world.time_s, 2), cue.who, text))


def words():
    registry = Registry()
    for sort in ("walker", "cyclist", "passer-by"):
        registry.sort(sort, "")
    registry.verb("(walk|ride) to {spot} [at {speed}|in {duration}]", _go, "")
    registry.verb("say {text}", _say, "")
    registry.verb("face {spot}", lambda cue, spot: None, "")
    registry.verb("wave", lambda cue: _say(cue, "(waves)"), "")
    registry.verb("look at {who}", lambda cue, who: _say(cue, f"(looks at {who})"), "")
    registry.verb("note {text}", _say, "", personal=False)
    registry.verb("break down", lambda _: 1 / 0, "", personal=False)
    return registry


class Stage:
    def __init__(self, seed=1):
        self.figures, self.riders, self.going, self.said = {}, {}, {}, []
        self.time_s, self.asked = 0.0, 0
        self.registry, self.engine = words(), Engine(self, seed)

    @property
    def park(self):
        return default_park()

    def visitors(self):
        return list(self.riders.values())

    def find(self, who):
        self.asked += 1
        return self.figures.get(who) or self.riders.get(who)

    def near(self, spot, radius_m):
        near = [each for each in self.figures.values() if each.at.distance_m(spot) <= radius_m]
        return sorted(near, key=lambda each: each.at.distance_m(spot))

    def in_view(self, spot):
        return any(rider.at.distance_m(spot) < SIGHT_M for rider in self.riders.values())

    def summon(self, sort, spot, random):
        self.add(f"extra {len(self.figures)}", spot, sort)
        return list(self.figures)[-1]

    def adopt(self, who, sort):
        if who.startswith("kept"):
            self.figures[who] = Someone(who, (sort,), at(0, 0))
        return who in self.figures

    def dismiss(self, who):
        del self.figures[who]

    def add(self, who, spot, sort="walker"):
        self.figures[who] = Someone(who, (sort, "passer-by"), spot)
        self.engine.add(who, self.figures[who].sorts)

    def visit(self, spot, speed_m_s=0.0, who="ann"):
        self.riders[who] = Someone(who, ("visitor",), spot, speed_m_s)

    def load(self, text, name="play"):
        self.engine.load(read_text("version 1" + dedent(text), name, self.registry))
        return self.engine.loaded[name]

    def run(self, seconds):
        for _ in range(round(seconds / TICK_S)):
            for who, rider in self.riders.items():
                self.riders[who] = _moved(rider, rider.at.beside(rider.speed_m_s * TICK_S, 0))
            for who, (spot, speed, task) in list(self.going.items()):
                figure = self.figures[who]
                share = min(speed * TICK_S / (figure.at.distance_m(spot) or 1e-9), 1.0)
                xz = (a + (b - a) * share for a, b in zip(figure.at.xz, spot.xz, strict=True))
                self.figures[who] = _moved(figure, tuple(xz))
                if math.isclose(share, 1.0):
                    del self.going[who]
                    task.finish()
            self.engine.step()
            self.time_s += TICK_S

    @property
    def texts(self):
        return [text for _, _, text in self.said]

    def states(self, name="play", who=""):
        return self.engine.loaded[name].machines[who].states


def _moved(someone, xz):
    return replace(someone, at=replace(someone.at, position=(xz[0], 0.0, xz[1])))
