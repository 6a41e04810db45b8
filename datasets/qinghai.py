"""Qinghai's agricultural water use by partial least squares, with and without backward elimination."""

from collections.abc import Callable, Iterator

from engine.analysis import Analysis, Target
from engine.comparing.comparison import Comparison
from engine.models.linear.pls_backward import BackwardPls
from engine.report.figures.drivers import correlation_map
from engine.report.figures.methods.pls import error_path, sign_bars, vip_bars
from engine.sharing.snapshot import View
from engine.sheet import Cell
from engine.text import msg

from .answers import Headlines
from .study import Claim, Dataset, Exhibit, Study, measure, of_fit

GDP, SHARE, RESOURCES, USE = "gdp_1e8yuan", "primary_share_pct", "water_resources_1e8m3", "water_use_total_1e8m3"

PROVINCE = Dataset(
    id="qinghai",
    name=msg("Qinghai, 2005–2013: 5 of the paper's 11 drivers"),
    kind="stand-in",
    credit=msg(
        "Sources: the National Bureau of Statistics of China, by way of third-party copies, and 青海统计年鉴 2014."
    ),
    caveats=(
        msg("The paper's table, 2000–2013 with 11 drivers, could not be found. This one has five of them."),
        msg("Total water use stands in for the paper's water supply. Like that supply, it contains the target."),
        msg("GDP is the older series, from before its latest revision."),
    ),
    roles=Analysis((Target("water_use_agri_1e8m3"),), holdout=2),
    names={
        "water_use_agri_1e8m3": msg("Agricultural water use (10⁸ m³)"),
        "population_1e4": msg("Population (10⁴ people)"),
        GDP: msg("GDP (10⁸ yuan)"),
        SHARE: msg("Primary share of GDP (%)"),
        RESOURCES: msg("Water resources (10⁸ m³)"),
        USE: msg("Total water use (10⁸ m³)"),
    },
)


def _vip(driver: str) -> Callable[[Comparison], Cell]:
    def read(fit: BackwardPls) -> Cell:
        if driver not in fit.names:
            return None
        return float(fit.vip[fit.names.index(driver)])

    return of_fit("pls_backward", read)


def _figures(comparison: Comparison, _view: View) -> Iterator[Exhibit]:
    results = comparison.first
    if (run := results.runs.get("pls_backward")) and isinstance(fit := run.fit, BackwardPls):
        yield from (error_path(fit), fit.details()["elimination"], vip_bars(fit), sign_bars(fit))
        yield from (fit.details()["coefficients"], correlation_map(results))


QINGHAI = Study(
    id="qinghai",
    title=msg("Qinghai agriculture"),
    question=msg("Does deleting drivers help partial least squares forecast farm water use?"),
    paper="王洁, 章恒全, 改进的偏最小二乘法在青海省农业用水预测中的应用 (2016)",
    datasets=(PROVINCE,),
    rivals=("pls_backward", "pls"),
    paper_settings={"pls": {"rule": "q2"}, "pls_backward": {"rule": "q2", "criterion": "fit_mape"}},
    headlines=Headlines(
        msg("Yes: here deleting drivers helps."),
        msg("No: here deleting drivers does not help."),
        msg("Mixed: deleting drivers helps in some tests only."),
    ),
    figures=_figures,
    claims=(
        Claim(msg("All drivers: fit MAPE, %"), 1.2559, measure("pls", "fit", "mape")),
        Claim(msg("All drivers: hold-out MAPE, %"), 4.6101, measure("pls", "holdout", "mape")),
        Claim(msg("After elimination: fit MAPE, %"), 0.9843, measure("pls_backward", "fit", "mape")),
        Claim(msg("After elimination: hold-out MAPE, %"), 1.4178, measure("pls_backward", "holdout", "mape")),
        Claim(msg("Drivers deleted"), 5, of_fit("pls_backward", lambda fit: int((~fit.kept).sum()))),
        Claim(msg("Signs that differ from the correlation's"), 0, of_fit("pls_backward", lambda fit: len(fit.opposed))),
        Claim(msg("VIP of water supply (ours: total use)"), 1.0752, _vip(USE)),
        Claim(msg("VIP of GDP"), 0.9595, _vip(GDP)),
        Claim(msg("VIP of the primary share"), 0.9535, _vip(SHARE)),
        Claim(msg("VIP of water resources"), 0.7522, _vip(RESOURCES)),
    ),
    remarks=(
        msg(
            "The paper deletes, in turn: irrigation per unit area, irrigated area, water fees, precipitation and "
            "population. Our procedure is a reconstruction from its text. A driver that we delete has no VIP."
        ),
        msg("Deleting by fit MAPE can only improve the fit. Only the backtest and the hold-out judge the forecast."),
    ),
)
