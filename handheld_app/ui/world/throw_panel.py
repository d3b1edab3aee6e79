"""The panel of a loose body, or of a prop that could be one. The throwing is done on the map."""

from kivy.app import App

from handheld_app import wording
from handheld_app.translation import tr
from handheld_app.ui.widgets import show_only
from handheld_app.ui.world.walking import MapPanel
from handheld_app.venues.belonging import is_own
from network_layer.client.bodies import may_loosen
from network_layer.kinds.bodies import BODY
from network_layer.kinds.venues import is_shared


class ThrowPanel(MapPanel):
    def offered(self) -> bool:
        thing = self.browsing.thing
        return bool(thing and (thing.kind == BODY or (may_loosen(thing) and is_own(thing))))

    def refresh(self) -> None:
        ids, thing = self.ids, self.browsing.thing
        if thing and thing.kind == BODY:
            ids.hint.text = tr(
                "Drag it to carry it, and flick to throw. Or drag the target to aim."
            )
            removable = is_own(thing) and not is_shared(thing)
            show_only(self, [ids.hint, *[ids.removal] * removable])
        else:
            ids.hint.text = tr("It is fixed. Once loose, it can be thrown.")
            show_only(self, [ids.hint, ids.loosen])

    def loosen(self) -> None:
        if thing := self.browsing.thing:
            self.tablet.world.loosen(thing)

    def remove(self) -> None:
        if thing := self.browsing.thing:
            App.get_running_app().confirm(
                tr("Remove {name}?", name=wording.plain(thing.name)),
                tr("It leaves the park for everyone."),
                tr("Remove"),
                lambda: self.tablet.hall.ask(self.tablet.station.delete(thing.id)),
                "bin",
            )
