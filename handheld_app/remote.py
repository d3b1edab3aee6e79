"""Works the running tablet as a finger would, for tests and benchmarks."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from handheld_app.ui.app import TabletApp


class Remote:
    """Call it only from `on_frame`. What it takes and gives is plain JSON.

    Points are pixels from the window's bottom left, as in Kivy. A touch has taken effect by the
    time its call returns.
    """

    def __init__(self, app: "TabletApp") -> None:
        self._app = app

    def down(self, touch: int, x: float, y: float) -> None:
        self._app.fingers.down(touch, x, y)

    def move(self, touch: int, x: float, y: float) -> None:
        self._app.fingers.move(touch, x, y)

    def up(self, touch: int) -> None:
        self._app.fingers.up(touch)

    def where(self, target: str) -> list[float] | None:
        """A point to touch, or None if the target is not on this screen.

        Targets are "character:NAME" (its card, scrolled into view), "joint:NAME" (its box),
        "pivot:NAME", "empty", "pad", "twist", "joints", "reset", "reset_all", "view" and "back".
        """
        self._app.draw()
        point = self._app.screen.where(target)
        return None if point is None else [float(point[0]), float(point[1])]

    def state(self) -> dict[str, Any]:
        """What the screen shows now."""
        app = self._app
        app.draw()
        studio, character = app.tablet.studio, app.tablet.character
        scene = app.studio_screen.scene if studio else None
        shown = scene.posture if scene else None
        return {
            "online": app.tablet.station.online,
            "name": app.own_name,
            "colour": app.tablet.station.colour,
            "size": list(app.root.size),
            "characters": [entry.name for entry in app.tablet.entries()],
            "cards": {card.name: card.status for card in app.picker.cards()}
            if not character
            else {},
            "character": character.name if character and scene else None,
            "boxes": list(shown.boxes.names) if shown else [],
            "holding": studio.control.granted if studio else [],
            "held_by_others": {
                part: {"name": holder.name, "colour": holder.colour}
                for part, holder in (scene.others if scene else {}).items()
            },
            "notice": app.root.ids.notice.text,
            "message": app.screen.ids.message.title,
            "pose": {joint: list(turn) for joint, turn in (scene.pose if scene else {}).items()},
        }

    def shot(self, path: str) -> None:
        """Write the window as a PNG file."""
        self._app.save_picture(str(path))

    def stop(self) -> None:
        self._app.stop()
