"""The timeline's film. Touches go on to its logic, in dp from the playhead."""

from collections import Counter
from functools import partial

from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.stencilview import StencilView

from avatars_hanim.posing import Key
from handheld_app.drawing.quads import Quads
from handheld_app.library.draft import STEP_S, Draft
from handheld_app.library.film import KEY_DP, Film
from handheld_app.library.thumbnails import draw_thumbnail, pose_of
from handheld_app.library.timeline import Timeline
from handheld_app.posing.camera import Pixel
from handheld_app.posing.puppet import Puppet
from handheld_app.translation import language, tr
from handheld_app.ui.library.pool import Pool
from handheld_app.ui.widgets import Slab


class KeyFrame(Slab):
    caption = StringProperty()
    selected = BooleanProperty(False)


class Strip(StencilView):
    __events__ = ("on_tap_key",)
    scale = NumericProperty(1.0)  # pixels in one of the film's dp
    keys = NumericProperty(0)
    start_x = NumericProperty(0)  # of the first key
    end_x = NumericProperty(0)
    next_x = NumericProperty(0)  # where a new key would come
    clock = StringProperty()
    _film: Film | None = None
    _touch: tuple[int, Film] | None = None
    _shown_at = 0.0
    _whole: object = None  # what was last shown with nothing still to come

    def on_kv_post(self, _: object) -> None:
        self._pool: Pool[tuple[int, int], KeyFrame] = Pool(self.ids.frames, lambda _: KeyFrame())

    def on_tap_key(self, index: int) -> None:
        """Kivy needs a default handler."""

    def show(self, timeline: Timeline, puppet: Puppet, now: float) -> None:
        draft, film, self._film = timeline.draft, timeline.film, timeline.film
        film.creep(self.width / 2 / self.scale, min(now - self._shown_at, 0.1))
        self._shown_at, self.keys = now, len(draft.keys)
        view = (draft.sketch, draft.selected, film.time_s, film.carried, film.scrubbing, puppet)
        place = (*self.pos, *self.size, self.ids.frames.y, self.scale, language())
        if (view, place) != self._whole:
            self._whole = (view, place) if self._lay_out(draft, film, puppet) else None

    def _lay_out(self, draft: Draft, film: Film, puppet: Puppet) -> bool:
        """False while keys are still to be made."""
        self.start_x, self.end_x = self._x(film, 0.0), self._x(film, draft.duration_s)
        self.next_x = self._x(film, draft.duration_s + STEP_S)
        self.clock = _seconds(film.time_s) if film.scrubbing else ""
        self.ids.add_key.shown = not (film.scrubbing or film.carried)
        places = [self.start_x + self.scale * place_dp for place_dp in film.places_dp]
        times_s = [key.time_s for key in draft.keys]
        if carried := film.carried:
            index, place_dp = carried
            places[index] = self.start_x + self.scale * place_dp
            times_s[index] = draft.landing_s(index, film.time_at(place_dp))
        in_view, seen = {}, Counter[int]()
        for index, key in enumerate(draft.keys):
            # An edit keeps each key's table of joints, so a picture stays with its key.
            seen[id(key.joints)] += 1
            if abs(places[index] - self.center_x) < self.width / 2 + KEY_DP * self.scale:
                in_view[id(key.joints), seen[id(key.joints)]] = index
        for name, frame in self._pool.show(list(in_view)).items():
            index = in_view[name]
            key, frame.selected = draft.keys[index], index == draft.selected
            frame.size = KEY_DP * self.scale, self.ids.frames.height
            frame.pos = places[index] - frame.width / 2, self.ids.frames.y
            frame.caption = "" if film.scrubbing else _seconds(times_s[index])
            frame.ids.picture.show((puppet, key.joints, key.pelvis), partial(_draw, puppet, key))
            if frame.selected and self.ids.frames.children[0] is not frame:
                self.ids.frames.remove_widget(frame)
                self.ids.frames.add_widget(frame)
        return len(self.ids.frames.children) == len(in_view)

    def where(self, target: str) -> Pixel | None:
        """A key by its number from 1, as "key:2". One that is out of view is slid into it."""
        kind, _, number = target.partition(":")
        if not (self._film and kind == "key" and number.isdecimal()):
            return None
        film, index = self._film, int(number) - 1
        if not 0 <= index < self.keys:
            return None
        x = self._x(film, film.time_at(film.places_dp[index]))
        if not self.x < x < self.ids.add_key.x:
            film.show(index)
            x = self.center_x
        return x, self.center_y

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        taken = super().on_touch_down(touch) or touch.is_mouse_scrolling
        if self._film and not taken:
            touch.grab(self)
            self._touch = touch.uid, self._film
            self._film.down(self._offset_dp(touch))
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self and self._touch and self._touch[0] == touch.uid:
            self._touch[1].move(self._offset_dp(touch))

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            if self._touch and self._touch[0] == touch.uid:
                (_, film), self._touch = self._touch, None
                if (index := film.up()) is not None:
                    self.dispatch("on_tap_key", index)

    def _x(self, film: Film, time_s: float) -> float:
        return float(
            self.center_x + self.scale * (film.place_dp(time_s) - film.place_dp(film.time_s))
        )

    def _offset_dp(self, touch: MotionEvent) -> float:
        return float((touch.x - self.center_x) / self.scale)


def _seconds(time_s: float) -> str:
    return tr("{t:.1f} s", t=time_s)


def _draw(puppet: Puppet, key: Key, side_px: int) -> Quads:
    return draw_thumbnail(puppet, pose_of(key, puppet.figure), side_px)
