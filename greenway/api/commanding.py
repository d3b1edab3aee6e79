"""A connection's method for commands in plain English."""

from contextlib import ExitStack, closing
from dataclasses import dataclass

from greenway.api.session import Session
from greenway.api.things import Thing
from greenway.api.translation import check_timeout, public_errors, value_errors_as_input
from greenway.errors import InputError, RefusedError, UnclearError
from network_layer import CHARACTER
from network_layer.client import telling
from network_layer.kinds.acting import ASKED, FINISHED, REFUSED, is_public


@dataclass(frozen=True)
class Answer:
    """What the director says of a command that it has taken on."""

    text: str
    finished: bool


class Commanding(Session):
    def tell(
        self,
        thing: Thing | str | None,
        sentence: str,
        *,
        wait: bool = False,
        timeout_s: float | None = None,
    ) -> Answer:
        """Returns once the figure begins, or with `wait` once it ends or `timeout_s` have passed.

        A question is an UnclearError, which the next sentence may answer.
        """
        with closing(self._begin(thing, sentence, timeout_s)) as told, public_errors():
            return public_answer(told.wait(to_end=wait, timeout_s=timeout_s))

    def _begin(
        self, thing: Thing | str | None, sentence: str, timeout_s: float | None
    ) -> telling.Telling:
        if not isinstance(sentence, str):
            raise InputError(f"a command must be text, not {type(sentence).__name__}")
        check_timeout(timeout_s)
        found = None if thing is None else self._of_kind(thing, CHARACTER)
        told = self._send(sentence, found.id if found else "")
        # The built-in venue has a Waiter, and so has the lodge.
        if found and isinstance(thing, str) and (resident := self._resident(thing, found.id)):
            with ExitStack() as stack, public_errors():
                stack.callback(told.close)
                if told.wait().outcome == REFUSED:
                    return self._send(sentence, resident)
                stack.pop_all()
        return told

    def _resident(self, name: str, but: str) -> str:
        residents = (each for each in self._station.objects(CHARACTER) if is_public(each))
        named = (each.id for each in residents if each.name.casefold() == name.casefold())
        return next((each for each in named if each != but), "")

    def _send(self, sentence: str, figure_id: str) -> telling.Telling:
        with value_errors_as_input():
            return telling.tell(self._station, sentence, figure_id)


def public_answer(answer: telling.Answer) -> Answer:
    if answer.outcome == ASKED:
        raise UnclearError(answer.text, answer.choices)
    if answer.outcome == REFUSED:
        raise RefusedError(answer.text)
    return Answer(answer.text, answer.outcome == FINISHED)
