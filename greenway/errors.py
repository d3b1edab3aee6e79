"""The errors that users see. The command line prints their message, and no traceback."""

from collections.abc import Iterable, Mapping


class GreenwayError(Exception):
    """Something that Greenway can explain."""


class InputError(GreenwayError, ValueError):
    """A file, name or value is wrong. The message says where, what, and what to do."""


class UnclearError(InputError):
    """A question about a command. Each of `choices` is a sentence that answers it."""

    def __init__(self, question: str, choices: Iterable[str] = ()) -> None:
        super().__init__(question)
        self.choices = tuple(choices)


class OfflineError(GreenwayError):
    """The hub cannot be reached, or will not accept the token."""


class RefusedError(GreenwayError):
    """The hub or the director said no. If a lock was why, `held_by` names each part's holder."""

    def __init__(self, reason: str, held_by: Mapping[str, str] | None = None) -> None:
        super().__init__(reason)
        self.held_by = dict(held_by or {})


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence or two to follow the complaint about a name that is not known."""
    # Its package loads NumPy, which must wait until the command line has limited its threads.
    from character_data.guessing import guess_or_list

    return guess_or_list(typed, known).strip()
