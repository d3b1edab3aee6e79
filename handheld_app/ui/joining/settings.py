"""The screen behind the tablet's name: its language, inviting another, and the staff's page."""

import math
from typing import Any

from kivy.app import App
from kivy.core.window import Window
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from handheld_app import wording
from handheld_app.joining.inviting import Inviting, qr_pixels
from handheld_app.joining.staff import DIGITS
from handheld_app.joining.stay import Stay
from handheld_app.posing.tablet import Tablet
from handheld_app.translation import tr
from handheld_app.ui.joining.pieces import Leaflet
from handheld_app.ui.shell import Screen
from handheld_app.ui.textures import texture_of
from handheld_app.ui.widgets import show_only


class SettingsLeaflet(Leaflet):
    def __init__(self, stay: Stay, screen: "SettingsScreen") -> None:
        self.stay, self.screen = stay, screen
        super().__init__()

    def opened(self) -> None:
        """Called as it comes into view."""

    def refresh(self) -> None:
        """Called before every frame while it shows."""


class MenuLeaflet(SettingsLeaflet):
    status = StringProperty()

    def refresh(self) -> None:
        stay, ids, station = self.stay, self.ids, self.stay.station
        visitor, hub = station.role == "visitor", stay.memory.now.hub
        role = tr("A visitor's tablet") if visitor else tr("An operator's tablet")
        self.status = f"{role}\n{hub}" if hub and not visitor else role
        offered = {
            ids.invite: not visitor,
            ids.finish: bool(stay.visit),
            ids.staff: stay.joined_itself or bool(stay.visit),
        }
        show_only(ids.actions, [key for key, shown in offered.items() if shown])


class InviteLeaflet(SettingsLeaflet):
    code = StringProperty()
    link = StringProperty()
    status = StringProperty()
    staff_code = StringProperty()
    picture = ObjectProperty(None, allownone=True)

    def opened(self) -> None:
        self.screen.inviting.ask(self.ids.roles.chosen)

    def refresh(self) -> None:
        inviting = self.screen.inviting
        invitation, self.staff_code = inviting.invitation, self.stay.station.staff_code
        self.code, self.link = (invitation.code, invitation.link) if invitation else ("", "")
        if inviting.problem:
            self.status = wording.refused(inviting.problem)
        elif invitation and invitation.loopback:
            self.status = tr("This park is open only to its own computer, so no other can join.")
        elif inviting.left_s:
            self.status = tr(
                "For one tablet, within {count} minute.",
                "For one tablet, within {count} minutes.",
                count=math.ceil(inviting.left_s / 60),
            )
        else:
            self.status = tr("This code has expired.")

    def on_link(self, *_: object) -> None:
        picture = texture_of(qr_pixels(self.link)) if self.link else None
        if picture:
            picture.mag_filter = "nearest"
        self.picture = picture


class GateLeaflet(SettingsLeaflet):
    status = StringProperty()
    wrong = BooleanProperty(False)

    def opened(self) -> None:
        self.ids.keypad.typed, self.wrong = "", False

    def typed(self, digits: str) -> None:
        if len(digits) == DIGITS:
            self.stay.gate.enter(digits)
            self.ids.keypad.typed, self.wrong = "", not self.stay.gate.open
            if self.stay.gate.open:
                self.screen.go("staff")

    def refresh(self) -> None:
        if wait_s := math.ceil(self.stay.gate.wait_s):
            self.status = tr(
                "Too many tries. Wait {count} second.",
                "Too many tries. Wait {count} seconds.",
                count=wait_s,
            )
        elif self.wrong:
            self.status = tr("That is not the staff code.")
        else:
            self.status = tr("It is shown with every invitation.")


class StaffLeaflet(SettingsLeaflet):
    def opened(self) -> None:
        self.ids.own_name.text = self.stay.station.name
        self.ids.idle.chosen = f"{self.stay.visit.idle_s:g}" if self.stay.visit else ""

    def refresh(self) -> None:
        stay, ids = self.stay, self.ids
        show_only(ids.naming, [ids.name_heading, ids.own_name] * stay.joined_itself)
        show_only(ids.timing, [ids.idle_heading, ids.idle] * bool(stay.visit))
        show_only(
            ids.actions, [ids.unlock] * stay.device.locked + [ids.forget] * stay.joined_itself
        )
        if not ids.own_name.ids.entry.focus:
            stay.rename(ids.own_name.text)

    def ask_to_forget(self) -> None:
        App.get_running_app().confirm(
            tr("Forget this park?"),
            tr("The tablet will need a new invitation, as an operator's or as a visitor's."),
            tr("Forget"),
            self.stay.forget_venue,
        )


class SettingsScreen(Screen):
    page = StringProperty("menu")

    def __init__(self, tablet: Tablet, stay: Stay) -> None:
        super().__init__(tablet)
        self.inviting = Inviting(stay.station, tablet.now)
        self._stay = stay
        self._leaflets: dict[str, SettingsLeaflet] = {}

    def go(self, page: str) -> None:
        kinds = {
            "menu": MenuLeaflet,
            "invite": InviteLeaflet,
            "gate": GateLeaflet,
            "staff": StaffLeaflet,
        }
        if page not in self._leaflets:
            self._leaflets[page] = kinds[page](self._stay, self)
        self._leave_page()
        self._stay.gate.open &= page == "staff"
        self.page = page
        show_only(self.ids.pages, [self._leaflets[page]])
        self._leaflets[page].opened()

    def opened(self) -> None:
        self.go("menu")

    def closed(self) -> None:
        self._leave_page()
        self._stay.gate.open = False

    def refresh(self) -> None:
        for leaflet in self.ids.pages.children:
            leaflet.refresh()

    def report(self) -> dict[str, Any]:
        return {"page": self.page}

    def _leave_page(self) -> None:
        Window.release_all_keyboards()
        self.refresh()  # which takes a name that was still being typed
        show_only(self.ids.pages, [])
