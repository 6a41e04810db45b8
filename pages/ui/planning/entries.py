"""Entries that may be refused."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.analysis.schedules import read_schedule, write_schedule
from engine.errors import InputError
from engine.text import msg, number

from ..checked import checked_text
from ..display import problem
from ..state import Workspace


def number_box(
    label: str,
    key: str,
    stated: float | None,
    otherwise: float | None,
    change: Callable[[float | None], None],
    **more: Any,
) -> None:
    """While nothing is `stated`, the box shows in grey what holds `otherwise`."""

    def read(text: str) -> None:
        value = read_schedule(text) if text else None
        if isinstance(value, Mapping) or (value or 0) < 0:
            raise InputError(msg("Write one number, zero or more."))
        change(value)

    hint = None if otherwise is None else f"≈ {number(otherwise)}"
    checked_text(label, key, "" if stated is None else write_schedule(stated), read, placeholder=hint, **more)


def attempt(workspace: Workspace, change: Callable[..., None]) -> Callable[..., None]:
    """A callback. A change that can't be made leaves the plan as it was, and the next run says why."""

    def attempted(*arguments: Any) -> None:
        try:
            change(*arguments)
        except InputError as error:
            workspace.memos["refusal"] = (None, error.message)

    return attempted


def show_refusal(workspace: Workspace) -> None:
    if refusal := workspace.memos.pop("refusal", None):
        problem(refusal[1])
