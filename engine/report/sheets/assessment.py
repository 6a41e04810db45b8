"""The statistical tests as tables, each with the notes that say how to read it."""

from ...sheet import Sheet
from ...text import Message, msg
from ...validation.results import MIN_FOLDS, Results
from ...validation.statistics.assessment import Assessment
from ...validation.statistics.residuals import ResidualChecks
from ...validation.statistics.significance import LEVEL, Difference

PINBALL, CRPS = msg("Pinball loss"), "CRPS"


def statistical_tests(results: Results, against: str | None = None) -> list[Sheet | Message]:
    """Every table that can be made, each followed by its notes. By default, against the best baseline."""
    assessment = Assessment.of(results, against)
    parts = [*_accuracy(results, assessment), *_residuals(results, assessment), *_ranges(results, assessment)]
    if assessment.differences and against != assessment.against and (asked := results.plan.declared.get(against or "")):
        note = msg("{name} didn't run in all the folds, so the best baseline takes its place.", name=asked.name)
        parts.insert(1, note)
    return parts


def _accuracy(results: Results, assessment: Assessment) -> list[Sheet | Message]:
    if not assessment.differences:
        return [msg("Testing one model against another takes {folds} backtest folds that both ran.", folds=MIN_FOLDS)]
    rows = []
    for name, difference in assessment.differences.items():
        test, ranks = difference.diebold_mariano, assessment.signed_ranks[name]
        values = (test.statistic, test.p_value, test.adjusted, ranks.p_value, ranks.adjusted)
        rows.append((results.runs[name].model.name, _finding(difference), difference.gain, *values))
    header = [
        *(msg("Model"), msg("Finding"), msg("Gain in MAE"), msg("Diebold-Mariano (DM)")),
        *(msg("DM p"), msg("DM p, Holm"), msg("Wilcoxon p"), msg("Wilcoxon p, Holm")),
    ]
    parts: list[Sheet | Message] = [
        Sheet(msg("Each model against {name}", name=results.runs[assessment.against].model.name), header, rows),
        msg(
            "Two-sided tests on the backtest's absolute errors; a gain above 0 favours the row's model. "
            "The finding is DM's at 5%, after Holm's adjustment for testing {count} at once.",
            count=len(rows),
        ),
    ]
    if results.plan.ordered:
        parts.append(
            msg(
                "DM allows for the overlap of the {folds} folds, and Wilcoxon takes from each only the rows that no "
                "later fold tests; its p is too low if a model errs the same way for long spells. "
                "So few folds reveal only large differences: a high p is no proof of a tie. "
                "To see more, compare fewer models, chosen beforehand; or, where years are independent, as a "
                "season's runoff often is, split by leaving one out, which tests every training row.",
                folds=len(results.shared_folds),
            )
        )
    return parts


def _finding(difference: Difference) -> Message:
    if not difference.clear:
        return msg("Can't tell")
    return msg("Better") if difference.gain > 0 else msg("Worse")


def _residuals(results: Results, assessment: Assessment) -> list[Sheet | Message]:
    rows = [
        (
            *(results.runs[name].model.name, _faults(checks), checks.autocorrelation, checks.durbin_watson),
            *(checks.ljung_box_p, checks.shapiro_wilk_p, checks.mann_kendall_p),
        )
        for name, checks in assessment.residuals.items()
        if checks.shapiro_wilk is not None
    ]
    if not rows:
        return [msg("There are too few residuals to check.")]
    header = [
        *(msg("Model"), msg("Finding"), msg("Autocorrelation at lag 1"), msg("Durbin-Watson")),
        *(msg("Ljung-Box p"), msg("Shapiro-Wilk p"), msg("Mann-Kendall p")),
    ]
    note = msg(
        "Observed less fitted, in the training rows. A p under 0.05 points to autocorrelation (Ljung-Box), a shape "
        "that isn't normal (Shapiro-Wilk) or a trend (Mann-Kendall). None allows for the parameters fitted. "
        "A model with under five residuals, or an exact fit, is left out."
    )
    return [Sheet(msg("Checks of the residuals"), header, rows), note]


def _faults(checks: ResidualChecks) -> Message:
    tests = (
        (msg("Autocorrelated"), checks.ljung_box_p),
        (msg("Not normal"), checks.shapiro_wilk_p),
        (msg("Trending"), checks.mann_kendall_p),
    )
    faults = tuple(fault for fault, p_value in tests if p_value is not None and p_value < LEVEL)
    return msg("{names}", names=faults) if faults else msg("Nothing found")


def _ranges(results: Results, assessment: Assessment) -> list[Sheet | Message]:
    rows = [
        (results.runs[name].model.name, each.inside_80, each.inside_95, each.width_80, each.pinball, each.crps)
        for name, each in assessment.ranges.items()
        if each.pinball is not None
    ]
    if not rows:
        return [msg("Ranges are scored on the hold-out, and no model has any there.")]
    header: list[str | Message] = [msg("Model"), msg("Rows in the 80% range"), msg("Rows in the 95% range")]
    header += [msg("Width of the 80% range"), PINBALL, CRPS]
    title = msg("Ranges on the hold-out (rows: {rows})", rows=len(results.plan.final.test))
    note = msg(
        "Pinball loss, at the nine deciles, and CRPS reward a range that is both narrow and right: lower is better. "
        "CRPS needs a whole distribution, which a few backtest errors can't give. A few rows say little of coverage."
    )
    return [Sheet(title, header, rows, errors=(PINBALL, CRPS)), note]
