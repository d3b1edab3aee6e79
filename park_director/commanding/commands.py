"""Hears this venue's commands, has them planned and carried out, and tells askers how it goes."""

import copy
import logging
import re
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field

from avatars_hanim.planning import Plan, Question
from avatars_hanim.words import Dialogue, Reply
from network_layer import CHARACTER, Event, Station
from network_layer.client import voices
from network_layer.kinds.acting import ANSWER, ASKED, BEGUN, FINISHED, REFUSED, TELL
from network_layer.kinds.guests import is_guest
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.voices import MAX_SAID_CHARACTERS
from network_layer.world.objects import new_id
from park_director.acting.reasons import OVERTAKEN, PlanError, Reason
from park_director.acting.run import Run
from park_director.acting.troupe import Troupe
from park_director.commanding.abroad import PLAN, PLAN_NEWS, REPEAT_S, Abroad

_MOST_WAITING, _MOST_ASKERS = 256, 256
_HEARD_IN_A_TICK = 4
_FIGURES_PATIENCE_S = 2.0
_MOST_PLANS = 3  # for one command
_MOST_TEXT_BYTES, _MOST_CHOICES, _MOST_CHOICE_BYTES = 800, 8, 110

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Command:
    ticket: str
    sentence: str
    figure: str
    speaker: str
    sender: str  # a station's id
    told_s: float
    before: Dialogue | None = None  # as it was when it heard this
    plans: int = 0
    lost: set[str] = field(default_factory=set)  # the ids of what others got first


class Commands:
    def __init__(self, station: Station, troupe: Troupe) -> None:
        self._station, self._troupe, self._scene = station, troupe, troupe.scene
        self._abroad = Abroad(station, troupe, station.monotonic)
        self._events: deque[Event] = deque(maxlen=_MOST_WAITING)
        self._waiting: deque[_Command] = deque(maxlen=_MOST_WAITING)
        self._under_way: dict[_Command, Run] = {}
        self._dialogues: dict[tuple[str, str], Dialogue] = {}  # the longest unused comes first
        station.listen(self._hear)

    def step(self) -> None:
        if not self._station.online:
            return  # Askers are told what became of their commands once they can be.
        while self._events:
            event = self._events.popleft()
            if event.kind != TELL:
                self._abroad.hear(event)
            elif event.home == self._station.venue and (command := self._command_in(event)):
                self._waiting.append(command)
        for command, run in list(self._under_way.items()):
            self._report(command, run)
        for _ in range(_HEARD_IN_A_TICK):
            if self._waiting and self._knows_figures(self._waiting[0]):
                self._obey(self._waiting.popleft())
        self._abroad.step()

    def _hear(self, event: Event) -> None:
        if event.kind in (TELL, PLAN, PLAN_NEWS):
            self._events.append(event)

    def _command_in(self, event: Event) -> _Command | None:
        keys = ("ticket", "sentence", "figure", "speaker")
        match [event.details.get(key, "") for key in keys]:
            case [str(ticket), str(sentence), str(figure), str(speaker)] if 0 < len(ticket) <= 64:
                now = self._station.monotonic()
                return _Command(ticket, sentence, figure, speaker, event.sender.station, now)
        return None

    def _knows_figures(self, command: _Command) -> bool:
        """A plan depends on a figure's size, and on whether it has a wheelchair."""
        arrived = list(map(self._scene.sizes.has_arrived, self._station.objects(CHARACTER)))
        return all(arrived) or self._station.monotonic() - command.told_s > _FIGURES_PATIENCE_S

    def _obey(self, command: _Command) -> None:
        asker = command.sender, command.speaker
        dialogue = self._dialogues.pop(asker, None) or Dialogue(self._scene.vocabulary)
        self._dialogues[asker], command.before = dialogue, copy.copy(dialogue)
        if len(self._dialogues) > _MOST_ASKERS:
            del self._dialogues[next(iter(self._dialogues))]
        reply = self._plan(command, dialogue)
        if reply is None:
            self._answer(command, REFUSED, "That went wrong. The director's log says why.")
        elif isinstance(reply, Question):
            self._answer(command, ASKED, reply.text, dialogue.told, reply.choices)
        elif not isinstance(reply, Plan):
            self._answer(command, REFUSED, reply.text, dialogue.told)
        elif command.speaker not in ("", reply.actor):
            self._answer(command, REFUSED, "You can only tell yourself what to do.")
        elif (run := self._begin(command, reply)).failure:
            self._report(command, run)
        else:
            self._answer(command, BEGUN, f"{self._name(run)} has begun.", reply.actor)

    def _plan(self, command: _Command, dialogue: Dialogue) -> Reply | None:
        try:
            situation = self._scene.situation({*command.lost, *self._unnamed(command, dialogue)})
            return dialogue.hear(command.sentence, situation, command.figure, command.speaker)
        except Exception:
            log.exception("no plan could be made for %r", command.sentence)
            return None

    def _unnamed(self, command: _Command, dialogue: Dialogue) -> list[str]:
        """A passer-by takes part only if it is the one told, or the sentence has its name."""
        words = " ".join(re.findall(r"\w+", command.sentence.casefold()))
        return [
            each.id
            for each in filter(is_passer_by, self._station.objects(CHARACTER))
            if each.id not in (command.figure, dialogue.told)
            and f" {each.name.casefold()} " not in f" {words} "
        ]

    def _begin(self, command: _Command, plan: Plan) -> Run:
        run = self._under_way[command] = Run(plan, says=lambda number: self._say(plan, number))
        command.plans += 1
        figure = self._station.get(plan.actor)
        if figure and is_guest(figure) and figure.owner != command.sender:
            run.fail(PlanError(Reason.NOT_YOURS))
        elif figure and figure.home != self._station.venue:
            self._abroad.send(new_id(), run)
        else:
            self._troupe.start(run)
        return run

    def _say(self, plan: Plan, number: int) -> None:
        """From here, so that other venues hear it only if they hear this one's text."""
        text, figure = plan.tasks[number].text[:MAX_SAID_CHARACTERS], self._station.get(plan.actor)
        if figure and text.strip():
            voices.say(self._station, figure, text)

    def _report(self, command: _Command, run: Run) -> None:
        actor, failure = run.plan.actor, run.failure
        if not run.is_over:
            if self._station.monotonic() - command.told_s >= REPEAT_S:
                self._answer(command, BEGUN, f"{self._name(run)} is still at it.", actor)
            return
        del self._under_way[command]
        if failure is None:
            self._answer(command, FINISHED, f"{self._name(run)} has finished.", actor)
        elif not self._plan_again(command, run, failure):
            text = failure.text(self._name(run), self._scene.label(failure.about))
            self._answer(command, REFUSED, text, actor)

    def _plan_again(self, command: _Command, run: Run, failure: PlanError) -> bool:
        """Another chair will do for "sit down", and none for "sit on that chair"."""
        may_work = failure.reason in OVERTAKEN and command.plans < _MOST_PLANS
        if not (may_work and command.before) or run.has_changed_things:
            return False
        if failure.reason is Reason.TAKEN:
            command.lost |= {failure.about, *self._troupe.stage.bookings.of_others(run.plan.actor)}
        plan = self._plan(command, copy.copy(command.before))
        if isinstance(plan, Plan) and plan.actor == run.plan.actor:
            self._begin(command, plan)
        return command in self._under_way

    def _name(self, run: Run) -> str:
        thing = self._scene.thing(run.plan.actor) or self._scene.opening.get(run.plan.actor)
        return thing.name if thing and thing.name else "The figure"

    def _answer(
        self,
        command: _Command,
        outcome: str,
        text: str,
        figure: str = "",
        choices: Collection[str] = (),
    ) -> None:
        command.told_s = self._station.monotonic()
        short = [each for each in choices if len(each.encode()) <= _MOST_CHOICE_BYTES]
        details = {
            "ticket": command.ticket,
            "outcome": outcome,
            "text": text.encode()[:_MOST_TEXT_BYTES].decode(errors="ignore"),
            "choices": short[:_MOST_CHOICES],
            "figure": figure,
        }
        self._station.announce(ANSWER, details)
