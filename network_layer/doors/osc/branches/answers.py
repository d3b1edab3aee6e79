"""The commands that came by OSC, and the answers that go back."""

from collections.abc import Callable
from dataclasses import dataclass

from network_layer.client.telling import Answer, Telling

MAX_COMMANDS = 64  # that are followed at once

Reply = Callable[[Answer | BaseException], None]


@dataclass
class _Command:
    telling: Telling
    reply: Reply
    answered: bool = False


class Commands:
    def __init__(self) -> None:
        self._followed: list[_Command] = []

    def follow(self, begin: Callable[[], Telling], reply: Reply) -> None:
        if len(self._followed) >= MAX_COMMANDS:
            raise ValueError(f"{MAX_COMMANDS} commands may be under way at most")
        self._followed.append(_Command(begin(), reply))

    def tick(self) -> None:
        for command in list(self._followed):
            first, last = command.telling.answer, command.telling.end
            command.telling.check()
            is_over = last.done()
            if first.done() and not command.answered:
                command.answered = True
                command.reply(first.exception() or first.result())
            if is_over:
                self._followed.remove(command)
                outcome = last.exception() or last.result()
                if outcome is not (first.exception() or first.result()):
                    command.reply(outcome)
