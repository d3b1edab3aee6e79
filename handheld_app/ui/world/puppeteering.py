"""The panel that borrows a figure, brings it to a rider, plays its gestures, and has it go limp."""

import math
from functools import partial

from kivy.app import App

from avatars_hanim.posing import GESTURES
from handheld_app import palette, wording
from handheld_app.maps.pins import colour_of
from handheld_app.posing.tablet import Tablet
from handheld_app.translation import tr
from handheld_app.ui.widgets import Pill, show_only
from handheld_app.ui.world.walking import MapPanel
from handheld_app.venues import belonging
from handheld_app.world.browsing import Browsing
from handheld_app.world.lease import keeper
from network_layer import Character, Rider, WorldObject
from network_layer.client import limp
from network_layer.kinds.limp import DOWN

_LIT_S = 2.0  # a gesture's button, after it began
_MOST_OF_OTHERS = 4  # other venues' riders: the nearest


class PuppetPanel(MapPanel):
    """With no map, it is about the figure that is open in the studio."""

    def __init__(self, tablet: Tablet, browsing: Browsing | None = None) -> None:
        super().__init__(tablet, browsing or Browsing(tablet.world, tablet.notices, fixed=True))
        self._in_studio = browsing is None
        self._riders: dict[str, Pill] = {}
        self._gestures = {name: Pill(tag=f"gesture:{name}") for name in GESTURES}
        for name, button in self._gestures.items():
            button.bind(on_release=partial(self._play, name))
            self.ids.gestures.add_widget(button)

    def offered(self) -> bool:
        return not self.tablet.for_visitor and (self._in_studio or self.has_figure)

    def refresh(self) -> None:
        station, ids = self.tablet.station, self.ids
        if self._in_studio and self.tablet.character:
            self.browsing.chosen = self.tablet.character.id
        if (thing := self.browsing.thing) is None:
            return
        driver, holder = self.tablet.world.drivers.get(thing.id), keeper(station, thing)
        ids.loan.on = bool(holder or (driver and driver.borrowed))
        ids.loan.accent = palette.rgba(holder.colour if holder else station.colour)
        if holder:
            ids.loan.text, ids.loan.icon = wording.plain(holder.name), "lock"
        elif ids.loan.on:
            ids.loan.text, ids.loan.icon = tr("Give back"), "undo"
        else:
            ids.loan.text, ids.loan.icon = tr("Borrow"), "puppet"

        riders = self._riders_to_offer(thing, driver.rider_id if driver else "")
        self._riders = {r.id: self._riders.get(r.id) or self._rider_button(r.id) for r in riders}
        for rider in riders:
            button, number = self._riders[rider.id], Rider.of(rider).bike
            numbered = number > 0 and belonging.is_own(rider)
            button.text = str(number) if numbered else belonging.title_of(station, rider)
            button.tag = f"rider:{belonging.address_of(rider)}"
            button.on, button.accent = True, colour_of(rider)
            button.icon = "tick" if driver and driver.rider_id == rider.id else "bike"
        show_only(ids.riders, [self._riders[r.id] for r in riders if belonging.is_own(r)])
        show_only(ids.guests, [self._riders[r.id] for r in riders if not belonging.is_own(r)])
        lists = (ids.riders, ids.guests, ids.gestures)
        stage = limp.stage_of(thing)
        ids.limp.text, ids.limp.icon = (tr("Get up"), "up") if stage else (tr("Go limp"), "limp")
        ids.limp.on, ids.limp.useful = stage == DOWN, stage in ("", DOWN)
        rows = [each for each in lists if each.children]
        rows[-1:-1] = [ids.limp] * limp.may_go_limp(thing)
        show_only(ids.column, rows)
        ids.heading.text = tr("Bring it to a rider") if riders else tr("Nobody is riding")

        character = Character.of(thing)
        fresh = abs(station.park_time() - character.clip_at_s) < _LIT_S
        for name, button in self._gestures.items():
            button.text, button.on = (
                wording.sentence_case(tr(name)),
                fresh and name == character.clip,
            )

    def toggle_loan(self) -> None:
        thing, driver = self.browsing.thing, self.driver
        if driver.borrowed:
            driver.let_go()
        elif not (thing and (holder := keeper(self.tablet.station, thing))):
            driver.take(borrowing=True)
        elif not belonging.may_seize(thing, holder):
            objection = belonging.not_ours_to_take(self.tablet.station, thing, holder)
            self.tablet.notices.say(objection, icon="lock")
        else:
            App.get_running_app().confirm(
                tr("Take over from {name}?", name=wording.plain(holder.name)),
                tr("{name} will be yours to move.", name=wording.plain(thing.name)),
                tr("Take over"),
                lambda: self.tablet.world.driver(thing.id).take(borrowing=True, by_force=True),
                "unlock",
            )

    def toggle_limp(self) -> None:
        tablet, thing = self.tablet, self.browsing.thing
        if thing and tablet.station.online:
            tablet.let_go_of(thing.id)
            order = limp.recover if limp.stage_of(thing) else limp.go_limp
            tablet.commands.follow(order(tablet.station, thing.id))

    def _riders_to_offer(self, figure: WorldObject, accompanied: str) -> list[WorldObject]:
        def away_m(rider: WorldObject) -> float:
            if rider.id == accompanied:
                return 0.0
            here, there = figure.motion, rider.motion
            same_locale = here.parent == there.parent
            return math.dist(here.position, there.position) if same_locale else math.inf

        riders = belonging.riders(self.tablet.station)
        others = sorted((each for each in riders if not belonging.is_own(each)), key=away_m)
        too_far = {each.id for each in others[_MOST_OF_OTHERS:]}
        return [each for each in riders if each.id not in too_far]

    def _rider_button(self, rider_id: str) -> Pill:
        return Pill(on_release=partial(self._bring, rider_id))

    def _bring(self, rider_id: str, _: Pill) -> None:
        """A second tap leaves it standing where it is."""
        if self.driver.rider_id == rider_id:
            self.driver.stop()
        else:
            self.driver.accompany(rider_id)
            self.browsing.follow(self.browsing.chosen)

    def _play(self, name: str, _: Pill) -> None:
        if thing := self.browsing.thing:
            self.tablet.library.player.play(thing.id, name, loops=False)
