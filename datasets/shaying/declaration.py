"""Water demand of the Shaying River basin, sector by sector, by PSO-BP networks."""

from collections.abc import Callable, Iterator
from threading import Lock
from weakref import WeakKeyDictionary

from cachetools import cached

from engine.analysis import Analysis, Target
from engine.comparing.comparison import Comparison
from engine.comparing.runner import run
from engine.comparing.variants import only, resplit
from engine.errors import InputError
from engine.models.settings import Settings
from engine.report.figures.screening import screening_figures, screening_of
from engine.sharing.snapshot import View
from engine.sheet import Cell
from engine.text import Message, msg
from engine.validation.roles.sectors import guess_sectors, sector_named

from ..answers import Headlines
from ..study import Claim, Dataset, Exhibit, Study, measure
from . import figures

NETWORKS = ("pso_bp", "bp")
NETWORK: Settings = {
    "hidden": 18,
    "decay": 0.0,
    "training": "descent",
    "learning_rate": 0.01,
    "epochs": 1000,
    "goal": 1e-6,
    "screen": "on",
}


def _roles(total: str, *sectors: str) -> Analysis:
    return Analysis(tuple(map(Target, (total, *sectors))), total=total, holdout=6)


FUYANG = Dataset(
    id="fuyang",
    name=msg("Fuyang, 1990–2013"),
    kind="stand-in",
    credit=msg("Zhou et al. 2020, PNAS, doi:10.1073/pnas.1909902117, city C6."),
    caveats=(
        msg("The source hides city names. Fuyang is inferred from the province, the basin and the area."),
        msg("It covers the whole city, and not only its part in the Shaying basin."),
        msg("It is a research reconstruction, with no ecological use and no rainfall."),
    ),
    roles=_roles("total_km3", "irrigation_km3", "industrial_km3", "urban_km3", "rural_km3"),
    names={
        "total_km3": msg("Total use (km³)"),
        "irrigation_km3": msg("Irrigation (km³)"),
        "industrial_km3": msg("Industry (km³)"),
        "urban_km3": msg("Urban use (km³)"),
        "rural_km3": msg("Rural use (km³)"),
        "irrigated_area_kha": msg("Irrigated area (1,000 ha)"),
        "irrigated_rice_kha": msg("Irrigated rice (1,000 ha)"),
        "irrigated_wheat_kha": msg("Irrigated wheat (1,000 ha)"),
        "irrigated_maize_kha": msg("Irrigated maize (1,000 ha)"),
        "irrigated_veg_fruit_kha": msg("Irrigated vegetables and fruit (1,000 ha)"),
        "industrial_gva_bn_yuan": msg("Industrial value added (billion yuan)"),
        "service_gva_bn_yuan": msg("Services' value added (billion yuan)"),
        "urban_population_million": msg("Urban population (million)"),
        "rural_population_million": msg("Rural population (million)"),
        "livestock_bn_kj": msg("Livestock (billion kJ)"),
    },
)

BEIJING = Dataset(
    id="beijing",
    name=msg("Beijing, 2001–2024"),
    kind="stand-in",
    credit=msg("From the data of a 2026 modelling contest, whose publisher is not stated."),
    caveats=(
        msg("It has the paper's four sectors and their total, but another place and only two drivers."),
        msg("The volumes have no independent check."),
    ),
    roles=_roles("total_1e8m3", "agriculture_1e8m3", "industry_1e8m3", "domestic_1e8m3", "ecological_1e8m3"),
    names={
        "total_1e8m3": msg("Total use (10⁸ m³)"),
        "agriculture_1e8m3": msg("Agriculture (10⁸ m³)"),
        "industry_1e8m3": msg("Industry (10⁸ m³)"),
        "domestic_1e8m3": msg("Domestic use (10⁸ m³)"),
        "ecological_1e8m3": msg("Ecological use (10⁸ m³)"),
        "precipitation_mm": msg("Precipitation (mm)"),
        "population_10k": msg("Population (10,000)"),
    },
)


@cached(WeakKeyDictionary(), key=lambda comparison: comparison, lock=Lock())
def _shuffled_run(comparison: Comparison) -> Comparison:
    """Made once for all the claims, and forgotten with `comparison`."""
    return run(resplit(only(comparison.plan, ["pso_bp"]), "random"))


def _shuffled(sector: str, score: str) -> Callable[[Comparison], Cell]:
    """PSO-BP's score on held-out rows that are drawn at random, as the paper's are."""

    def read(comparison: Comparison) -> Cell:
        plan = comparison.plan
        target = (sector == "total" and plan.analysis.total) or sector_named(sector, list(plan.drivers))
        try:
            return target and measure("pso_bp", "holdout", score, target)(_shuffled_run(comparison))
        except InputError:
            return None

    return read


def _kmo(comparison: Comparison) -> Cell:
    screening = screening_of(comparison.first)
    return screening.adequacy.kmo if screening and screening.adequacy else None


def _claims(sector: str, name: Message, **published: float) -> list[Claim]:
    scores = {"rmse": "RMSE", "mape": "MAPE, %", "nse": "NSE"}
    return [
        Claim(msg("{sector}: {score}", sector=name, score=scores[score]), value, _shuffled(sector, score))
        for score, value in published.items()
    ]


def _figures(comparison: Comparison, _view: View) -> Iterator[Exhibit]:
    total, networks = comparison.plan.analysis.total, [name for name in NETWORKS if name in comparison.forecasters]
    if len(figures.sectors_of(comparison.plan)) > 1:
        yield from (figures.use_chart(comparison), figures.use_chart(comparison, shares=True))
        yield figures.target_panels(comparison, networks)
    yield figures.measures_by_target(comparison, NETWORKS)
    if total and networks:
        yield from (figures.sum_chart(comparison, total, networks[0]), figures.sum_table(comparison, total))
    if screening := screening_of(comparison.first):
        yield from screening_figures(screening)


SHAYING = Study(
    id="shaying",
    title=msg("Shaying River demand"),
    question=msg("Does a particle swarm help a neural network forecast each sector's water demand?"),
    paper="基于粒子群算法优化BP神经网络的沙颍河流域需水预测",
    datasets=(FUYANG, BEIJING),
    rivals=NETWORKS,
    paper_settings={"pso_bp": NETWORK, "bp": NETWORK},
    guess=guess_sectors,
    headlines=Headlines(
        msg("Yes: here the swarm helps the network."),
        msg("No: here the swarm does not help the network."),
        msg("Mixed: the swarm helps in some tests only."),
    ),
    figures=_figures,
    claims=(
        Claim(msg("KMO of the drivers"), 0.681, _kmo),
        *_claims("total", msg("Total"), rmse=0.3051, mape=2.48, nse=0.9931),
        *_claims("agriculture", msg("Agriculture"), nse=0.74),
        *_claims("industry", msg("Industry"), rmse=0.12, mape=8.08),
        *_claims("domestic", msg("Domestic"), rmse=0.09, mape=3.24),
        *_claims("ecological", msg("Ecological"), rmse=0.03, mape=7.75),
    ),
    remarks=(
        msg("Our errors here are PSO-BP's on shuffled held-out rows, as in the paper. That does not test forecasting."),
        msg("The paper does not say whether its errors cover the six test years or all 22."),
        msg(
            "RMSE is in each table's own unit. A dash marks a sector that the table lacks, or a model that did not run."
        ),
    ),
)
