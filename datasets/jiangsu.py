"""Patents in Jiangsu and North China by grey models, against regression."""

from engine.analysis import Analysis, Target
from engine.models import MODELS
from engine.text import Message, msg

from .study import Claim, Dataset, Study, measure, of_fit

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


JIANGSU = Study(
    id="jiangsu",
    title=msg("Jiangsu patents"),
    question=msg("Does a penalty rescue the grey model GM(1,N) from collinear drivers?"),
    paper="熊萍萍, 李田田, 檀成伟, 武彧睿, GM(1,N)模型的病态性研究及其在生态创新中的应用",
    datasets=(PROVINCE, NORTH_CHINA),
    rivals=("gm1n_ridge", "gm1n", "gm11", "ridge", "ols"),
    paper_settings={"gm1n_ridge": {"search": "swarm"}, "ridge": {"penalty": 0.04}},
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
