"""The welcome, and the pictures that show a visitor what to do. One shows at a time."""

import math
from collections.abc import Iterator

from wall_renderer.drawing.scene import Label, Portrait
from wall_renderer.signs.discs import DIAL_STEPS, Dial, Disc
from wall_renderer.signs.panels import Icon, Panel, Words, strip
from wall_renderer.signs.plaques import cyclist_at
from wall_renderer.signs.plates import ArrowKeys
from wall_renderer.viewing.captions.glass import MIDDLE, Glass, popped, shown, swing
from wall_renderer.viewing.moment import Moment
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.people.outfits import stand_in
from wall_renderer.viewing.visits.journey import Journey

WELCOME_S = 5.0
STEER_FROM_S, BELL_FROM_S, HINT_S = 6.0, 12.0, 5.0
WARNING_S = 6.0  # of the still seconds that end a visit
KEYS_AFTER_S = 1.0
RING_S = 1.2
SIZE = 168
ABOVE_THE_RIDER = (0.5, 0.3)


def hints(moment: Moment, glass: Glass, actor: Actor, journey: Journey) -> list[Label]:
    rider, now_s = actor.rider, moment.now_s
    age_s = moment.time_s - rider.began_s if rider.began_s else math.inf
    left_s = rider.leaves_s - moment.time_s
    if rider.leaves_s and -1 < left_s < WARNING_S:
        return list(_keep_pedalling(glass, actor, max(left_s, 0.0), now_s))
    if -1 < age_s < WELCOME_S and rider.visitor:
        return list(welcome(glass, actor, age_s, shown(age_s, WELCOME_S)))
    if rider.by_keyboard and actor.balance.still_for_s > KEYS_AFTER_S:
        opacity = shown(actor.balance.still_for_s - KEYS_AFTER_S, math.inf)
        return [glass.put(ArrowKeys(), ABOVE_THE_RIDER, anchor=MIDDLE, opacity=opacity)]
    if rider.steers and (opacity := shown(age_s - STEER_FROM_S, HINT_S)):
        if rider.by_keyboard:
            return [glass.put(ArrowKeys((90, 270)), ABOVE_THE_RIDER, 0j, MIDDLE, opacity=opacity)]
        bars = (Icon("handlebars", 120), 0.4 * swing(now_s, 2.4))
        return list(_on_a_disc(glass, opacity, bars, (Icon("left_and_right", 160), 0.0)))
    unrung = journey.rang_s == -math.inf
    if rider.steers and unrung and (opacity := shown(age_s - BELL_FROM_S, HINT_S)):
        ringing = 0.3 * swing(now_s, 0.4) * (now_s % 1.6 < 0.8)
        return list(_on_a_disc(glass, opacity, (Icon("bell", 116), ringing)))
    return []


def ringing(glass: Glass, age_s: float) -> Iterator[Label]:
    if opacity := shown(age_s + 0.1, RING_S, 0.2):
        turn_rad, scale = 0.35 * swing(age_s, 0.3), popped(age_s + 0.1)
        yield glass.put(
            Icon("bell", 72),
            (0.5, 0.48),
            90,
            MIDDLE,
            opacity=opacity,
            turn_rad=turn_rad,
            scale=scale,
        )


def portrait(actor: Actor, size: float) -> Portrait | Icon:
    if actor.outfit is stand_in():
        return Icon("dot", size, actor.colour)
    return Portrait(actor.outfit.model, actor.colour, size)


def welcome(glass: Glass, actor: Actor, age_s: float, opacity: float) -> Iterator[Label]:
    name = Panel(((Words(actor.rider.visitor, 60),),), 160, glass.width)
    for sign, offset, delay_s in ((portrait(actor, 220), -30j, 0.1), (name, 106j, 0.3)):
        scale = popped(age_s - delay_s)
        yield glass.put(sign, ABOVE_THE_RIDER, offset, MIDDLE, opacity=opacity, scale=scale)


def _keep_pedalling(glass: Glass, actor: Actor, left_s: float, now_s: float) -> Iterator[Label]:
    opacity, steps = shown(WARNING_S - left_s, math.inf), round(DIAL_STEPS * left_s / WARNING_S)
    seconds = strip(Icon("hourglass", 40), Words(str(math.ceil(left_s)), 50))
    yield glass.put(cyclist_at(now_s), ABOVE_THE_RIDER, 0j, MIDDLE, opacity=opacity)
    yield glass.put(Dial(SIZE + 26, steps), ABOVE_THE_RIDER, 0j, MIDDLE, opacity=opacity)
    below = ArrowKeys() if actor.rider.by_keyboard else seconds
    yield glass.put(below, ABOVE_THE_RIDER, 104j, (0.5, 0), opacity=opacity)


def _on_a_disc(glass: Glass, opacity: float, *turned: tuple[Icon, float]) -> Iterator[Label]:
    yield glass.put(Disc(SIZE), ABOVE_THE_RIDER, 0j, MIDDLE, opacity=opacity)
    for sign, turn_rad in turned:
        yield glass.put(sign, ABOVE_THE_RIDER, 0j, MIDDLE, opacity=opacity, turn_rad=turn_rad)
