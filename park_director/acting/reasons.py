"""Why a plan can fail. Only the code and an id cross between venues, never the text."""

import enum


class Reason(enum.Enum):
    STOPPED = "{actor} was told to stop."
    REPLACED = "{actor} was told to do something else."
    STEERED = "Someone is moving {actor} by hand."
    LEFT = "{actor} has left the park."
    GONE = "{Thing} is no longer there."
    TAKEN = "Someone else has {thing}."
    NOT_HELD = "{actor} is no longer holding {thing}."
    HANDS_FULL = "{actor} has no hand free."
    EMPTY = "{Thing} is empty."
    NO_WAY = "{actor} can find no way to {thing}."
    BLOCKED = "Something is in {actor}'s way."
    OUT_OF_REACH = "{actor} cannot reach {thing}."
    NO_ROOM = "There is no room on {thing}."
    UNFIT = "{actor}'s figure is not built for that."
    RIDING = "{actor} is riding, and must hold on."
    LYING = "{actor} is lying down already."
    TOO_MANY_LIMP = "Too many figures are limp already. Tell one to get up."
    DECLINED = "{Thing} declined."
    UNANSWERED = "{Thing} did not answer."
    WITHDRAWN = "{Thing} is no longer waiting."
    BUSY = "{actor} has too much to do."
    NOT_YOURS = "{actor} belongs to a visitor or a program, and obeys nobody else."
    OFFLINE = "The director lost the hub, or the park's clock was set."
    SILENT = "The venue that {actor} belongs to does not answer."
    FAULT = "{actor} could not do that. The director's log says why."


# The world has changed since the plan was made, so a new one may work.
OVERTAKEN = frozenset(
    {Reason.GONE, Reason.TAKEN, Reason.NOT_HELD, Reason.HANDS_FULL, Reason.EMPTY, Reason.NO_WAY}
)


class PlanError(Exception):
    def __init__(self, reason: Reason, about: str = "") -> None:
        super().__init__(reason.name, about)
        self.reason, self.about = reason, about  # the id of a thing

    def text(self, actor: str, thing: str) -> str:
        capital = thing[:1].upper() + thing[1:]
        return self.reason.value.format(actor=actor, thing=thing, Thing=capital)
