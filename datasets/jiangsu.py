"""Patents in Jiangsu and North China by grey models, against regression."""

from collections.abc import Iterator

from engine.analysis import Analysis, Target
from engine.comparing.comparison import Comparison
from engine.models import MODELS
from engine.models.grey.common import GreyFit
from engine.models.grey.gm1n_ridge import PenalisedGm1n
from engine.report.figures.methods.grey import grey_figures, penalty_figures
from engine.sharing.snapshot import View
from engine.sheet import Cell, Sheet
from engine.text import Message, msg
from engine.validation.results import Results

from .answers import Headlines
from .study import Claim, Dataset, Exhibit, Study, measure, of_fit

GREY_MODELS = ("gm1n_ridge", "gm1n", "gm11")
# The paper passes a model whose fit and hold-out MAPE are both under this.
PASS_MARK = 10.0
# Our hold-out MAPE on the paper's own Jiangsu series, which can't be bundled. A test computes it again.
ON_THE_PAPERS_SERIES = {"gm1n_ridge": 6.445, "ridge": 5.746, "drift": 5.518}


def _patents(id: str, name: Message, *caveats: Message) -> Dataset:
    return Dataset(
        id=id,
        name=name,
        kind="stand-in",
        credit=msg("Source: the National Bureau of Statistics of China, by way of third-party copies."),
        caveats=(
            msg(
                "This table is another indicator: invention patents granted, 2011–2023. The paper forecasts the valid "
                "invention patents of large industrial firms from five drivers, so its errors don't apply here."
            ),
            *caveats,
        ),
        roles=Analysis((Target("invention_patents_granted"),), holdout=2, tolerance=PASS_MARK),
        names={
            "invention_patents_granted": msg("Invention patents granted"),
            "invention_patent_applications": msg("Invention patent applications"),
            "fiscal_sci_tech_1e8yuan": msg("Public science spending (10⁸ yuan)"),
            "gdp_1e8yuan": msg("GDP (10⁸ yuan)"),
        },
    )


PROVINCE = _patents("jiangsu", msg("Jiangsu (another indicator)"))
NORTH_CHINA = _patents(
    "north_china",
    msg("North China (another indicator)"),
    msg("North China is the sum of Beijing, Tianjin, Hebei, Shanxi and Inner Mongolia."),
)


def _errors(region: Message, dataset: Dataset, **published: tuple[float, float]) -> list[Claim]:
    """`published` holds each model's fit and hold-out MAPE."""
    claims = []
    for model, (fit, holdout) in published.items():
        words = {"region": region, "model": MODELS[model].name}
        claims += [
            Claim(msg("{region}, {model}: fit MAPE, %", **words), fit, measure(model, "fit", "mape"), dataset.id),
            Claim(
                msg("{region}, {model}: hold-out MAPE, %", **words),
                holdout,
                measure(model, "holdout", "mape"),
                dataset.id,
            ),
        ]
    return claims


def accuracy_tests(results: Results) -> Sheet:
    rows: list[list[Cell]] = []
    for name in sorted(results.ranking, key=lambda name: name not in GREY_MODELS):
        run, card = results.runs[name], results.scores[name]
        fit, held = card.fit.mape, card.holdout.mape
        outcome = _ten_percent_test(fit, held)
        grey = run.fit.checks if isinstance(run.fit, GreyFit) else None
        rows.append([run.model.name, fit, held, outcome, *((grey.c, grey.p, grey.grade) if grey else [None] * 3)])
    errors = [msg("Fit MAPE, %"), msg("Hold-out MAPE, %"), msg("10% test")]
    return Sheet(msg("The 10% test, and C and P"), [msg("Model"), *errors, "C", "P", msg("Grade")], rows)


def _ten_percent_test(*errors: float | None) -> Cell:
    if any(error is not None and error >= PASS_MARK for error in errors):
        return msg("Fail")
    return None if None in errors else msg("Pass")


def _figures(comparison: Comparison, _view: View) -> Iterator[Exhibit]:
    yield accuracy_tests(comparison.first)
    if (run := comparison.first.runs.get("gm1n_ridge")) and isinstance(run.fit, PenalisedGm1n):
        yield from (*grey_figures(run.fit), *penalty_figures(run.fit))


JIANGSU = Study(
    id="jiangsu",
    title=msg("Jiangsu patents"),
    question=msg("Does a penalty rescue the grey model GM(1,N) from collinear drivers?"),
    paper="熊萍萍, 李田田, 檀成伟, 武彧睿, GM(1,N)模型的病态性研究及其在生态创新中的应用",
    datasets=(PROVINCE, NORTH_CHINA),
    rivals=("gm1n_ridge", "gm1n", "gm11", "ridge", "ols"),
    paper_settings={"gm1n_ridge": {"search": "swarm"}, "ridge": {"penalty": 0.04}},
    headlines=Headlines(
        msg("Yes: here the penalty improves GM(1,N)."),
        msg("No: here the penalty does not improve GM(1,N)."),
        msg("Mixed: the penalty improves GM(1,N) in some tests only."),
    ),
    figures=_figures,
    claims=(
        *_errors(msg("Jiangsu"), PROVINCE, gm1n_ridge=(6.412, 6.445), gm11=(3.59, 12.887), ridge=(4.795, 7.346)),
        Claim(msg("Jiangsu, Multiple regression: F"), 77.75, of_fit("ols", lambda fit: fit.f), PROVINCE.id),
        *_errors(
            msg("North China"), NORTH_CHINA, gm1n_ridge=(7.598, 1.778), gm11=(2.906, 15.77), ridge=(15.025, 35.059)
        ),
    ),
    remarks=(
        msg(
            "On the paper's own series, which we may not pass on, Fewcast gives its GM(1,1) errors for both regions "
            "and its penalised errors for Jiangsu, to three decimals. Its other figures are not reproduced."
        ),
        msg(
            "On its Jiangsu series, ridge regression at the paper's k = 0.04 beats the penalised grey model, contrary "
            "to the paper's conclusion: hold-out MAPE is {ridge}% against {gm1n_ridge}%. Plain drift has {drift}%.",
            **ON_THE_PAPERS_SERIES,
        ),
    ),
)
