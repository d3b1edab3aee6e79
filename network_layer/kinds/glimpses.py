"""A small picture of what a wall shows, for a console on another machine."""

from dataclasses import dataclass

from network_layer.kinds.view import View

GLIMPSE = "glimpse"
LOOK_AT = "look-at"  # An event: {"wall": a station's id, "ticket": str}


@dataclass(frozen=True)
class Glimpse(View):
    """In `HALL`, owned by its wall."""

    ticket: str = ""  # of the question that it answers
    picture: str = ""  # the content hash of a JPEG
