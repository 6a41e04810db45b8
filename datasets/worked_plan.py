"""A worked plan on Fuyang's table. Its activities, quotas, factors and caps are illustrative, and nobody's policy."""

from dataclasses import replace

from engine.analysis import Analysis
from engine.analysis.outlook import Outlook, Rule, Scenario
from engine.planning.roles import replanned, with_plan
from engine.sharing.snapshot import Snapshot, View
from engine.text import _

from .catalogue import YOUR_DATA
from .shaying.declaration import FUYANG


def worked_plan() -> Snapshot:
    """Scenarios' names are the user's own text, so these are in the language in force."""
    usual = Scenario(
        _("Business as usual (illustrative)"),
        rules={"industrial_gva_bn_yuan": Rule("growth", {"2020": 8.0, "2025": 6.5, "2030": 5.0})},
        values={
            "irrigated_area_kha": {"2020": 600.0, "2030": 620.0},
            "urban_population_million": {"2020": 4.2, "2030": 5.2},
            "rural_population_million": {"2020": 5.0, "2030": 4.2},
        },
        quota_rules={"irrigation_km3": Rule("hold"), "industrial_km3": Rule("growth", -3.0)},
    )
    saving = replace(
        usual,
        name=_("Water saving (illustrative)"),
        quota_rules={"industrial_km3": Rule("growth", -5.5), "rural_km3": Rule("hold")},
        quota_values={"irrigation_km3": {"2020": 1650.0, "2030": 1500.0}, "urban_km3": {"2030": 180.0}},
    )
    outlook = Outlook("2030", scenarios=(usual, saving), caps={"total_km3": {"2020": 2.2, "2030": 2.25}})
    analysis = with_plan(FUYANG.table, Analysis((), outlook=outlook))
    analysis = replanned(analysis, dry={"irrigation_km3": (1.15, 1.35)}, milestones=("2020", "2025", "2030"))
    return Snapshot(YOUR_DATA.id, FUYANG.source, analysis, View(tab="plan"))
