"""A connection's methods for loose bodies."""

from collections.abc import Sequence

from greenway.api.session import Session
from greenway.api.things import Thing
from greenway.api.translation import as_text, placed, value_errors_as_input
from greenway.errors import InputError, RefusedError, suggestion
from network_layer import Motion, Parent
from network_layer.client import bodies
from network_layer.kinds.acting import handlers
from network_layer.kinds.bodies import LOOSE_SORTS
from park_world import PARK_LOCALE, Spot


class Throwing(Session):
    def add_body(
        self,
        sort: str,
        position: Sequence[float],
        *,
        name: str = "",
        kept: bool = False,
        locale: str = PARK_LOCALE,
    ) -> Thing:
        """A loose body, with its foot at `position`. It falls, rolls and can be knocked over."""
        for what, typed, known in (
            ("sort of body", as_text(sort), LOOSE_SORTS),
            ("locale", as_text(locale), tuple(self._park().locales)),
        ):
            if typed not in known:
                raise InputError(f'no {what} is called "{typed}". {suggestion(typed, known)}')
        foot = Spot(placed(Motion(parent=Parent(locale)), position, None, self._park).position, 0.0)
        station, name = self._station, as_text(name)
        with value_errors_as_input():
            made = self._confirmed(
                lambda: bodies.make_body(station, sort, foot, locale, name=name, kept=kept)
            )
        return self.find(made)

    def throw(
        self,
        thing: Thing | str,
        velocity_m_s: Sequence[float],
        spin_rad_s: Sequence[float] = (0.0, 0.0, 0.0),
    ) -> None:
        """Send a loose body off from where it is. It does not wait for it to land."""
        body = self._object(thing)
        if held_by := {part: holder.name for part, holder in handlers(body).items()}:
            raise RefusedError(f"{body.name} is held by {min(held_by.values())}", held_by)
        with value_errors_as_input():
            self._confirmed(lambda: bodies.throw(self._station, body, velocity_m_s, spin_rad_s))
