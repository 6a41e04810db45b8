"""What the chapter on one table and the chapter on groups both say."""

from collections.abc import Iterator, Mapping

from ....analysis import Analysis
from ....forecasting.caps import CONFIDENCE
from ....models.base import Model
from ....models.settings import Choice
from ....sheet import Cell, Sheet
from ....tables.source import Provenance
from ....text import Message, msg
from ...layout.table import Verbatim
from ...sheets.forecasting.forecast import as_typed, cap_words
from ...sheets.forecasting.grounds import effect_words
from ..document import is_named

TITLES = {
    "finding": msg("Findings"),
    "data": msg("Data and sources"),
    "assumptions": msg("Assumptions"),
    "results": msg("Forecast results"),
    "caps": msg("Check against the caps"),
    "method": msg("Choice of method"),
    "limits": msg("Limits"),
}
CAP_RULE = msg(
    "A period is at risk when the chance of passing its cap is over {risk}%. "
    "The saving is how far the forecast must fall to keep the cap with {sure}% confidence.",
    risk=100 - CONFIDENCE,
    sure=CONFIDENCE,
)
TRUE_DRIVERS = msg("The tests gave the models the drivers' true values, so real forecasts will err more.")
RANGES_LIMIT = msg(
    "The ranges reflect what the record has shown. They allow for no new policy, large project or change in how the "
    "figures are counted, and they take stated rules and milestones as certain."
)


def origin(provenance: Provenance) -> list[Message]:
    return [*[msg("It comes from “{name}”.", name=provenance.name)] * is_named(provenance), *provenance.about]


def simulated(provenance: Provenance) -> list[Message]:
    return [msg("The data are simulated, so this is no evidence of real accuracy.")] * (provenance.kind == "simulated")


def drivers_rule(rules: Sheet) -> list[Message]:
    rest = msg("A driver with no rule takes any future values that the table gives, and then follows its own trend.")
    return [msg("Each scenario states how its drivers move."), rest] if rules.rows else [rest]


def stated(analysis: Analysis, declared: Mapping[str, Model]) -> Sheet:
    """All that the user told the models, besides the scenarios."""
    rows = list(stated_rows(analysis, declared))
    return Verbatim(msg("Other conditions that were set"), [msg("Setting"), msg("Value")], rows)


def stated_rows(analysis: Analysis, declared: Mapping[str, Model]) -> Iterator[tuple[Cell, Cell]]:
    outlook = analysis.outlook
    for target, cap in outlook.caps.items():
        yield msg("Cap on {target}", target=target), cap_words(cap)
    for group, caps in outlook.group_caps.items():
        for target, cap in caps.items():
            yield msg("{name}: {reason}", name=group, reason=msg("Cap on {target}", target=target)), cap_words(cap)
    for driver, effect in analysis.expect.items():
        yield msg("Effect of {driver}", driver=driver), effect_words(effect)
    if analysis.breaks:
        yield msg("The level changes from"), msg("{names}", names=analysis.breaks)
    for target, bounds in analysis.bounds.items():
        low, high = (end if bound is None else as_typed(bound) for bound, end in zip(bounds, ("−∞", "∞"), strict=True))
        yield msg("Possible values of {target}", target=target), msg("{low} to {high}", low=low, high=high)
    if analysis.outside:
        yield msg("Predictions made elsewhere"), msg("{names}", names=analysis.outside)
    for name, given in analysis.settings.items():
        options = {option.name: option for option in declared[name].options}
        for key, value in declared[name].checked(given).items():
            if value is not None and value != (option := options[key]).default:
                words = option.options[str(value)] if isinstance(option, Choice) else value
                yield msg("{name}: {reason}", name=declared[name].name, reason=option.label), words
