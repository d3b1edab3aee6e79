"""This tablet's leases on one figure, shared out among its fingers and its kept locks.

The hub gives a part to one lease only, even within a tablet. So a claim asks just for the parts
that the tablet lacks, and a lease ends when the last claim on it does.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from handheld_app.posing.sharing.changes import Change, Values, values_of
from network_layer import PELVIS, Hold, Station


@dataclass(eq=False)
class Claim:
    """On all of some parts, or none."""

    parts: frozenset[str] = frozenset()
    holds: list[Hold] = field(default_factory=list)
    change: Change = field(default_factory=Change)
    open: bool = True

    @property
    def failure(self) -> Exception | None:
        return next((hold.failure for hold in self.holds if hold.failure), None)

    @property
    def granted(self) -> bool:
        return all(hold.grant for hold in self.holds)

    def write(self, values: Values) -> None:
        for hold in self.holds:
            own = {part: value for part, value in values.items() if part in hold.parts}
            pelvis = own.pop(PELVIS) or (0.0, 0.0, 0.0) if PELVIS in own else None
            if own or pelvis:
                hold.pose(own, pelvis)
        self.change.after.update(values)


class Leases:
    def __init__(self, station: Station, character_id: str) -> None:
        self._station, self._id = station, character_id
        self._claims: list[Claim] = []

    @property
    def holds(self) -> list[Hold]:
        every = dict.fromkeys(hold for claim in self._claims for hold in claim.holds)
        return [hold for hold in every if not hold.over]

    def values(self) -> Values:
        """As the hub has them, with what this tablet is writing."""
        values = self._told()
        for hold in self.holds:
            values |= values_of(hold.written.joints, hold.written.pelvis)
        return values

    def claim(self, parts: Iterable[str]) -> Claim:
        claim = Claim()
        self.widen(claim, parts)
        self._claims.append(claim)
        return claim

    def widen(self, claim: Claim, parts: Iterable[str]) -> None:
        more, values = frozenset(parts), self.values()
        claim.parts |= more
        claim.holds += [h for h in self.holds if h.parts & more and h not in claim.holds]
        claim.change.before |= {part: values.get(part) for part in more}
        if lacking := more.difference(*(hold.parts for hold in claim.holds)):

            def note_what_was_there(_: object) -> None:
                """Only now is it sure that no one else's last word is still on its way."""
                told = self._told()
                claim.change.before.update({part: told.get(part) for part in lacking})

            claim.holds.append(self._station.acquire(self._id, lacking))
            claim.holds[-1].granted.add_done_callback(note_what_was_there)

    def end(self, claim: Claim) -> None:
        if claim.open:
            claim.open = False
            self._claims.remove(claim)
            for hold in claim.holds:
                if not any(hold in other.holds for other in self._claims):
                    hold.release()

    def _told(self) -> Values:
        thing = self._station.get(self._id)
        return values_of(thing.joints, thing.pelvis) if thing else {}
