"""How models are judged, in words, for the methods page and the report."""

from ...models.base import Model
from ...models.settings import Choice, Driver, Number
from ...text import Message, msg

PROCEDURE = (
    (
        msg("Hold-out"),
        msg(
            "The last rows, four by default, are set aside. No model sees their targets, "
            "whether in scaling, screening, tuning or weighting."
        ),
    ),
    (
        msg("Backtest"),
        msg(
            "Inside the training rows, each model is fitted and tuned afresh at up to eight origins, each with at "
            "least five rows behind it, and forecasts as far ahead as the hold-out does. "
            "Five-fold or leave-one-out cross-validation can take its place."
        ),
    ),
    (
        msg("Verdict"),
        msg(
            "Models are ranked by backtest MAE on the folds that they share; with fewer than three, no winner is "
            "named. A lead counts as clear when the two-sided Diebold-Mariano test passes at 5%, with the "
            "small-sample correction, an allowance for overlapping folds, and Holm's adjustment for the number of "
            "rivals."
        ),
    ),
    (
        msg("Ranges"),
        msg(
            "The structural and recommended models have distributions of their own. The others take ranges from "
            "their backtest errors: 80% needs four errors, and 95% needs nineteen. Where drivers follow their own "
            "trends, a hundred simulated paths add that uncertainty."
        ),
    ),
    (
        msg("Screening"),
        msg(
            "An option for any model. It drops drivers whose correlation with every target is under 0.3, and keeps "
            "those that load at least 0.7 on the first principal component. The loading rule is a reconstruction."
        ),
    ),
    (
        msg("Cascade"),
        msg("Where one target drives another, the second stage sees only the first stage's output, never its data."),
    ),
)

MEASURES = (
    r"\mathrm{MAE} = \tfrac1n \sum |\hat y - y|",
    r"\mathrm{RMSE} = \sqrt{\tfrac1n \sum (\hat y - y)^2}",
    r"\mathrm{MAPE} = \tfrac{100}{n} \sum |\hat y - y| \,/\, |y|",
    r"\mathrm{NSE} = 1 - \sum (\hat y - y)^2 \big/ \sum (y - \bar y)^2",
    r"\mathrm{KGE} = 1 - \sqrt{(r-1)^2 + (\alpha-1)^2 + (\beta-1)^2}",
    r"\mathrm{PBIAS} = 100 \sum (y - \hat y) \big/ \sum y",
)


def declared_settings(model: Model) -> list[Message]:
    lines = []
    for setting in model.settings:
        if isinstance(setting, Number):
            values = msg("{low} to {high}", low=setting.low, high=setting.high)
        elif isinstance(setting, Choice):
            values = msg("{names}", names=tuple(setting.options))
        else:
            values = msg("a driver") if isinstance(setting, Driver) else msg("model ids, with commas between")
        template = msg(
            "{label} ({name}: {values}). {help}",
            label=setting.label,
            name=setting.name,
            values=values,
            help=setting.help,
        )
        lines.append(template)
    return lines
