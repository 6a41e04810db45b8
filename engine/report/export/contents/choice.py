"""A chapter's account of its method: how the models were tested, which was chosen and why, and what it is."""

from collections.abc import Iterator
from dataclasses import replace

from ....forecasting.notes import period
from ....models.base import Fit
from ....sheet import Cell, Sheet
from ....tables.table import Table
from ....text import Message, msg
from ....validation.plan import Plan
from ....validation.verdict import verdict
from ...figures.comparison import main_chart
from ...sheets.comparison import scoreboard, scoreboard_notes
from ...sheets.equations import PrintedEquation
from ..document import Block, Figures, Text
from .subject import Subject

LEADING_MODELS = 6
BACKTEST = msg(
    "In the backtest, each model was fitted afresh to part of those rows and scored on the rest. "
    "The baselines, such as repeating the last value, show what takes no skill."
)


def choice(subject: Subject) -> Iterator[Block]:
    comparison, forecast, results = subject.comparison, subject.forecast, subject.comparison.main
    lines, board = subject.lines(results), scoreboard(results)
    count = msg("In all, {count} models were compared on {target}.", count=len(results.runs), target=results.target)
    yield Text("heading", [msg("The test")])
    yield Text("introduction", [count, split_words(subject.plan), BACKTEST if subject.plan.folds else None])
    rows = zip(board.rows, results.ranking, strict=True)
    kept = [row for place, (row, name) in enumerate(rows) if place < LEADING_MODELS or name in lines]
    title = msg("The leading models, with the best baseline") if len(kept) < len(board.rows) else board.title
    yield replace(board, title=title, rows=kept)
    absent = tuple(subject.plan.declared[name].name for name in results.skipped)
    sat_out = msg("These could not be fitted: {names}.", names=absent) if absent else None
    yield Text("note", [*scoreboard_notes(results), sat_out])
    yield Text("verdict", verdict(results))
    yield Figures(lambda: [main_chart(results, lines)])
    yield Text("heading", [msg("The model chosen")])
    yield Text("paragraph", [*comparison.advised(forecast), *comparison.advice.detail])
    if forecast:
        about, fit = forecast.model.about, forecast.fits[results.target]
        yield Text(
            "paragraph",
            [
                msg("{name}: {reason}", name=forecast.model.name, reason=about.idea),
                msg("For the forecast, the model was refitted on all rows."),
                fit.summary(),
            ],
        )
        yield from equation(fit, subject.plan.table, results.target)
        yield Text("note", [about.source and msg("Source: {source}.", source=about.source)])
        if len(comparison.targets) > 1:
            yield Text("introduction", [msg("The same model serves every target, and was tested on each.")])
            yield by_target(subject, forecast.model.id)


def equation(fit: Fit, table: Table, target: str) -> Iterator[Block]:
    if printed := PrintedEquation.of(fit, table, target):
        yield Text("equation", [printed.text])
        yield Text("note", [printed.key])


def by_target(subject: Subject, model: str) -> Sheet:
    rows: list[list[Cell]] = []
    for target, results in subject.comparison.targets.items():
        card, leader = results.scores[model], results.leader and results.runs[results.leader].model.name
        rows.append([target, card.backtest.mape, card.holdout.mape, results.skill(model)[0], leader])
    header = [
        msg("Target"),
        msg("Backtest MAPE, %"),
        msg("Hold-out MAPE, %"),
        msg("Gain on baseline, %"),
        msg("Leader"),
    ]
    return Sheet(msg("Errors of {name} on each target", name=subject.plan.declared[model].name), header, rows)


def split_words(plan: Plan) -> Message:
    train, test, labels = plan.final.train, plan.final.test, plan.table.time.labels
    if not len(test):
        return msg("The models were fitted to all {rows} rows, and none was held out.", rows=len(train))
    if plan.split == "random":
        return msg(
            "The models were fitted to {rows} rows, and tested on {held} that were held out at random.",
            rows=len(train),
            held=len(test),
        )
    return msg(
        "The models were fitted to the {rows} rows from {first} to {last}, and tested on the next {held}.",
        rows=len(train),
        first=period(labels[train[0]]),
        last=period(labels[train[-1]]),
        held=len(test),
    )
