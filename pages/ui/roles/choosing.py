"""Changes the targets and drivers in such a way that changing back restores them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.analysis import Target
from engine.comparing.aside import applicable_plan
from engine.errors import InputError
from engine.tables import sources

from ..state import Workspace


def choose_targets(workspace: Workspace, *names: str) -> None:
    """A target that had drivers of its own gets them back. Any other shares the first one's."""
    analysis, names = workspace.analysis, tuple(dict.fromkeys(names))
    origin, before = sources(analysis.preparation), [target.name for target in analysis.targets]

    def like(model: Target, name: str, targets: Collection[str]) -> Target:
        return Target(
            name, model.drivers and tuple(each for each in model.drivers if origin.get(each, each) not in targets)
        )

    lead = analysis.targets[0]
    distinct = (each for each in analysis.targets if each is lead or each != like(lead, each.name, before))
    own = {each.name: each for each in (*workspace.view.former, *distinct)}
    first = own.get(names[0], Target(names[0]))
    workspace.change(targets=(first, *(like(own.get(name, first), name, names) for name in names[1:])))
    workspace.change_view(
        former=tuple(each for each in own.values() if each.name not in names and each.drivers is not None)
    )


def drivers_of(workspace: Workspace, target: Target) -> tuple[str, ...]:
    """Those chosen by hand, set aside or not; or else the automatic ones."""
    return _automatic(workspace, target.name) if target.drivers is None else target.drivers


def choose_drivers(workspace: Workspace, chosen: Sequence[str], names: Collection[str] | None = None) -> None:
    """For the targets called `names`; by default, all. A choice that is the first one again becomes that very one."""
    analysis = workspace.analysis
    everyone = [target.name for target in analysis.targets]
    started = {target.name: target for target in workspace.study.analysis(workspace.table).targets}
    order = {name: at for at, name in enumerate(workspace.columns)}
    ordered = sorted(chosen, key=lambda name: order.get(name, len(order)))

    def choose(name: str) -> Target:
        # Among targets that share drivers, one must not come to drive the next.
        wanted = tuple(each for each in ordered if names or name == everyone[0] or each not in everyone)
        earlier = (started.get(name, Target(name)), Target(name))
        return next((each for each in earlier if set(drivers_of(workspace, each)) == set(wanted)), Target(name, wanted))

    workspace.change(
        targets=tuple(choose(each.name) if each.name in (names or everyone) else each for each in analysis.targets)
    )


def _automatic(workspace: Workspace, name: str) -> tuple[str, ...]:
    """With the columns that only other groups have, which are their drivers."""
    analysis, table = workspace.analysis, workspace.table
    targets = tuple(Target(name) if each.name == name else each for each in analysis.targets)
    taken = (*table.names, *analysis.outside, *(each.name for each in targets))
    elsewhere = tuple(column for column in workspace.columns if column not in taken)
    with suppress(InputError):
        return applicable_plan(table, replace(analysis, targets=targets)).drivers[name] + elsewhere
    return ()
