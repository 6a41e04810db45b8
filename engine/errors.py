"""The two ways in which the engine says no."""

from .text import Message


class InputError(ValueError):
    """The user's file or request can't be used; the message names the cause."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class CannotFit(Exception):
    """One model can't run on these rows; the others carry on."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason
