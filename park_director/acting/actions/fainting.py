"""Going limp, and recovering. These only ask: `park_director.limp` moves the body."""

from network_layer import PELVIS
from network_layer.client.limp import may_go_limp
from network_layer.kinds.acting import handlers
from park_director.acting.body import Slackness
from park_director.acting.doing import Action, Doing
from park_director.acting.reasons import PlanError, Reason


def go_limp(doing: Doing) -> Action:
    """It ends once the figure lies still, or if it has a time, once the figure is up again."""
    body, stage = doing.body, doing.stage
    if not may_go_limp(body.thing) or body.walker.locale not in stage.scene.park.locales:
        raise PlanError(Reason.RIDING)
    if body.lasting("lie_down"):
        raise PlanError(Reason.LYING)
    if PELVIS in handlers(body.thing):
        raise PlanError(Reason.STEERED)
    if body.slackness is None or body.slackness.is_called:
        velocity = body.recent_velocity
        yield from doing.take_legs()
        if stage.count_limp() >= Slackness.MOST:
            raise PlanError(Reason.TOO_MANY_LIMP)
        body.slackness = Slackness(velocity)
    slackness = body.slackness
    if doing.task.amount:
        slackness.lasts_s = slackness.lasted_s + doing.task.amount
    while body.slackness is slackness and (doing.task.amount or not slackness.is_down):
        yield
    if body.slackness is not slackness and not slackness.is_up:
        raise PlanError(Reason.STEERED if body.is_steered else Reason.STOPPED)


def recover(doing: Doing) -> Action:
    if doing.body.slackness:
        yield from doing.take_legs()
