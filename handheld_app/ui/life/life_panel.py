"""What happens by itself: the park's scenarios and guides, or those of what is chosen."""

import time
from typing import Any

from kivy.app import App

from handheld_app.posing.camera import Pixel
from handheld_app.posing.tablet import Tablet
from handheld_app.translation import tr
from handheld_app.ui.life.guide_page import GuidePage
from handheld_app.ui.life.scenario_page import ScenarioPage
from handheld_app.ui.shell import Panel
from handheld_app.ui.widgets import show_only
from handheld_app.world.browsing import Browsing
from network_layer import CHARACTER, MODEL, WorldObject
from network_layer.kinds.guests import is_guest

_READ_EVERY_S = 0.1


class LifePanel(Panel):
    """With no map, it is about the figure that is open in the studio."""

    def __init__(self, tablet: Tablet, browsing: Browsing | None = None) -> None:
        super().__init__(tablet)
        self._browsing, self._read = browsing, ("", 0.0)  # which page, and when
        self._scenarios = ScenarioPage(tablet=tablet)
        self._guides = GuidePage(tablet=tablet, visit=self._visit)

    @property
    def thing(self) -> WorldObject | None:
        return self._browsing.thing if self._browsing else self.tablet.character

    def offered(self) -> bool:
        thing = self.thing
        fits = thing is None or (thing.kind in (CHARACTER, MODEL) and not is_guest(thing))
        return fits and not self.tablet.for_visitor

    def closed(self) -> None:
        self._guides.ids.guide_name.ids.entry.focus = False

    def refresh(self) -> None:
        ids, thing = self.ids, self.thing
        if thing:
            ids.pages.options = [("scenarios", tr("Behaviour")), ("guides", tr("As a guide"))]
        else:
            ids.pages.options = [("scenarios", tr("Scenarios")), ("guides", tr("Guides"))]
        has_tabs = thing is None or thing.kind == CHARACTER
        page = self._guides if has_tabs and ids.pages.chosen == "guides" else self._scenarios
        show_only(self, [*[ids.pages] * has_tabs, page])
        subject, (read, read_s) = f"{ids.pages.chosen} {thing and thing.id}", self._read
        if subject != read or time.monotonic() - read_s > _READ_EVERY_S:
            self._read = subject, time.monotonic()
            page.refresh(thing)

    def show_guide(self) -> None:
        self.ids.pages.chosen = "guides"

    def where(self, target: str) -> Pixel | None:
        return self._scenarios.where(target)

    def report(self) -> dict[str, Any]:
        return {"guide": self._guides.state.stage}

    def _visit(self, character: str) -> None:
        if not self.tablet.station.get(character):
            self.tablet.notices.say(tr("That is no longer in the park."))
        elif self._browsing:
            self._browsing.choose(character)
        else:
            self.tablet.open(character)
            App.get_running_app().go()
