"""Keeps an engine, the venue's files and the world's scenario objects in step."""

import math
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from network_layer import CHARACTER, Motion, Parent, Station
from network_layer.client.partners import leads
from network_layer.client.scenarios import fits
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.scenarios import BACKSTAGE, FAILED, SCENARIO, STANDBY, WATCH_S, scenario_id
from network_layer.kinds.venues import NOWHERE, SHARED
from park_director.scenarios.chart import Chart
from park_director.scenarios.desk import showing
from park_director.scenarios.desk.folder import Filed, Folder
from park_director.scenarios.desk.post import Post
from park_director.scenarios.models.moving import Models
from park_director.scenarios.models.words import MODEL
from park_director.scenarios.registry import Registry
from park_director.scenarios.running.engine import Engine
from park_director.scenarios.running.orders import Order, obey, refusal
from park_director.scenarios.words.spots import place_names
from park_world import Park

HOVERBUS = "hoverbus"  # It has an engine and a desk to itself.
_SHOWN_EVERY_S, _CROWDS_EVERY_S, _WATCHED_EVERY_S = 0.5, 5.0, 0.25
_SETTLES_S = 0.1  # after an order, before what came of it is shown
_NEED_TIME = ("press", "step", "watch")
_RESTS = "the park's life rests while the hall is closed. `greenway show hours open` wakes it."
_IN_BACKSTAGE = Motion(parent=Parent(BACKSTAGE))


class Desk:
    def __init__(
        self, station: Station, park: Park, registry: Registry, folder: Path, only: str = ""
    ) -> None:
        def is_ours(name: str) -> bool:
            return name == only if only else name != HOVERBUS

        self._station, self._only = station, only
        self._folder = Folder(folder, registry, place_names(park), is_ours)
        self._post = Post(station, is_ours)
        self._engine: Engine | None = None
        self._models: Models | None = None
        self._built_in: dict[str, Chart] = {}
        self._due_s: dict[str, float] = {}  # when each is next shown
        self._awaited: set[str] = set()  # by an operator, so these are shown before the others
        self._ordered_at: dict[str, int] = {}  # in ticks of its engine
        self._rests = False
        self._watched_s: dict[str, float] = {}  # until when
        self._shown: dict[str, Future[Any]] = {}  # the last request, by id

    def step(self, engine: Engine | None, *, rests: bool = False) -> list[Order]:
        """Once a tick, with None while this venue does not lead. It gives the engine's orders.

        An engine that `rests` is not being stepped, so its orders are carried out here.
        """
        now_s, self._rests = self._station.monotonic(), rests
        if engine is not self._engine:
            self._take(engine)
        if (changed := self._folder.step(now_s)) is not None:
            self._load(changed)
            self._awaited.add(changed)
        orders = []
        if engine is None:
            self._post.pass_on()
        else:
            orders = [order for order in self._post.obey(self._refusal) if self._is_left(order)]
        if self._models:
            self._models.step()
        if self._station.online:
            self._show(now_s)
        return orders

    @property
    def _engines(self) -> list[Engine]:
        return [each for each in (self._engine, self._models and self._models.engine) if each]

    def _engine_of(self, name: str) -> Engine | None:
        return next((each for each in self._engines if name in each.loaded), None)

    def _take(self, engine: Engine | None) -> None:
        if self._models:
            self._models.close()
        self._engine, self._ordered_at = engine, {}
        self._models = Models(self._station, engine) if engine and not self._only else None
        loaded = [each for engine in self._engines for each in engine.loaded.values()]
        self._built_in = {each.chart.name: each.chart for each in loaded if each.chart.built_in}
        self._due_s = dict.fromkeys([*self._due_s, *self._built_in], -math.inf)
        for name in self._folder.filed:
            self._load(name)

    def _load(self, name: str) -> None:
        """The venue's own, or else the built-in one. A broken edit leaves what runs as it is."""
        self._due_s[name] = self._station.monotonic() + _SETTLES_S
        if self._engine is None:
            return
        filed = self._folder.filed.get(name)
        chart = (filed and filed.chart) or self._built_in.get(name)
        home = (
            self._models.engine if self._models and chart and MODEL in chart.sorts else self._engine
        )
        if (before := self._engine_of(name)) and before.loaded[name].chart is chart:
            return
        if before and (chart is None or before is not home):
            before.unload(name)
        if chart:
            home.load(chart)

    def _refusal(self, order: Order) -> str:
        if (filed := self._folder.filed.get(order.scenario)) and not self._engine_of(
            order.scenario
        ):
            return filed.mistake
        engine = self._engine_of(order.scenario) or self._engines[0]
        if self._rests and order.action in _NEED_TIME:
            return _RESTS
        problem = refusal(engine, order)
        return problem or (self._misfit(order) if order.action == "start" and order.figure else "")

    def _misfit(self, order: Order) -> str:
        thing, behaviour = map(self._station.get, (order.figure, scenario_id(order.scenario)))
        if thing is None:
            return "the leading venue cannot see that one."
        if behaviour and not fits(behaviour, thing):
            return f'"{order.scenario}" is not a behaviour for {thing.name}.'
        is_kept = thing.kind == CHARACTER and not is_passer_by(thing)
        if is_kept and thing.home != self._station.venue:
            return f"{thing.name} takes a behaviour only while its own venue leads the park."
        return ""

    def _is_left(self, order: Order) -> bool:
        """Whether it is for the engine's own keeper to pass on."""
        name, now_s = order.scenario, self._station.monotonic()
        engine = self._engine_of(name) or self._engines[0]
        self._due_s[name] = min(self._due_s.get(name, math.inf), now_s + _SETTLES_S)
        self._awaited.add(name)
        if order.action != "watch":
            # While no tick passes it counts down, so as to differ from the last and yet be past.
            tick, last = engine.alarms.tick, self._ordered_at.get(name, 0)
            self._ordered_at[name] = min(tick, last) - 1 if self._rests else tick
        if earlier := engine.asked_of().get(order.figure):
            self._due_s[earlier] = now_s + _SETTLES_S
        if order.action == "watch":
            self._watched_s[name], engine.loaded[name].followed = now_s + WATCH_S, order.figure
        elif engine is self._engine and not self._rests:
            return True
        else:
            obey(engine, order)
        return False

    def _show(self, now_s: float) -> None:
        """One a tick, so that counting a large crowd's states never makes a tick long."""
        due = [
            (name not in self._awaited, s, name) for name, s in self._due_s.items() if s <= now_s
        ]
        if not due:
            return
        name = min(due)[-1]
        self._due_s[name] = now_s + _SHOWN_EVERY_S
        filed, shared, standby = self._folder.filed.get(name), None, None
        if engine := self._engine_of(name):
            shared = self._running(engine, name, filed or Filed(), now_s)
        elif filed and self._engine:
            shared = showing.of_file(name, filed, FAILED)
        elif filed and not leads(self._station):
            standby = showing.of_file(name, filed, STANDBY)
        is_settled = self._publish(
            scenario_id(name), name, _IN_BACKSTAGE, shared and shared | {SHARED: True}
        )
        is_settled &= self._publish(scenario_id(name, standby=True), name, NOWHERE, standby)
        if is_settled and self._due_s[name] >= now_s + _SHOWN_EVERY_S:
            self._awaited.discard(name)
        if is_settled and not (filed or engine):
            del self._due_s[name]

    def _running(self, engine: Engine, name: str, filed: Filed, now_s: float) -> dict[str, Any]:
        loaded = engine.loaded[name]
        has_failed = loaded.failure and not loaded.is_on and not loaded.chart.by_hand
        if has_failed and name in self._built_in and loaded.chart is filed.chart:
            filed.chart, filed.mistake = None, f"{loaded.failure} The built-in one runs instead."
            self._load(name)
        if is_watched := now_s < self._watched_s.get(name, -math.inf):
            self._due_s[name] = now_s + _WATCHED_EVERY_S
        else:
            loaded.followed = ""
            if len(loaded.machines) > 1 and loaded.steps_allowed is None:
                self._due_s[name] = now_s + _CROWDS_EVERY_S
        properties = showing.of_loaded(engine, loaded, filed, is_watched)
        if (ordered_at := self._ordered_at.get(name, 0)) < engine.alarms.tick:
            return properties | {"ordered_at": ordered_at}
        self._due_s[name] = now_s + _SETTLES_S  # The engine has yet to obey.
        return {key: value for key, value in properties.items() if key != "ordered_at"}

    def _publish(
        self, object_id: str, name: str, motion: Motion, properties: dict[str, Any] | None
    ) -> bool:
        """None removes it. It says whether the world is as it should be."""
        station = self._station
        if (asked := self._shown.get(object_id)) and not asked.done():
            return False
        self._shown.pop(object_id, None)
        thing = station.get(object_id)
        is_own = thing is not None and thing.owner == station.id
        if properties is None:
            asked = station.delete(object_id) if is_own else None
        elif thing is None or not is_own:
            asked = station.create(SCENARIO, name, motion, properties, object_id=object_id)
        else:
            news = {k: v for k, v in properties.items() if thing.properties.get(k) != v}
            asked = station.change(object_id, news) if news else None
        if asked:
            self._shown[object_id] = asked
        return asked is None
