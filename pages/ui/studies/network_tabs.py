"""The tabs that run the networks again: under other seeds, and on shuffled rows."""

from typing import cast

import streamlit as st

from datasets.shaying.declaration import NETWORKS
from datasets.shaying.figures import target_panels
from engine.comparing.comparison import Comparison
from engine.comparing.variants import only, reseeded, resplit
from engine.errors import InputError
from engine.models import MODELS
from engine.models.network.bp import Network
from engine.report.figures.comparison import main_chart
from engine.report.figures.methods.network import convergence
from engine.report.figures.spread import Spread
from engine.report.figures.style import GREY, colour_of
from engine.text import _, msg
from engine.validation.plan import Plan

from ..analysis.reruns import repeats, reruns
from ..analysis.scene import Scene
from ..analysis.tabs import ran
from ..display import chart, panel_columns, problem, safe, sheet

IN_ORDER, SHUFFLED = msg("In time order"), msg("Shuffled")


def training(scene: Scene) -> None:
    plan, target = scene.comparison.plan, scene.results.target
    models = [name for name in NETWORKS if ran(scene, name)]
    if not models:
        return
    if len(plan.drivers) > 1:
        chart(target_panels(scene.comparison, models, panel_columns()))
    runs = reruns(scene, "seeds", lambda: reseeded(only(plan, NETWORKS), repeats(plan))) or []
    with st.grid(2, min_column_width=380):
        for figure in convergence(_networks([scene.comparison], target), _networks(runs[1:], target)):
            chart(figure)
    st.caption(safe(msg("For {target}. Bold lines are this page's seed, and faint ones are others.", target=target)))
    if not runs or not _has_holdout(plan):
        return
    spread = Spread({MODELS[name].name: (name, runs) for name in models})
    if len(models) == len(NETWORKS):
        wins, count = spread.lower(*spread.groups)
        text = _(
            "Over {seeds} seeds, PSO-BP's median hold-out error was below BP's for {wins} of {count} targets.",
            seeds=len(runs),
            wins=wins,
            count=count,
        )
        st.markdown(f"**{safe(text)}**")
    chart(spread.chart(_("The same split under {seeds} seeds", seeds=len(runs)), list(map(colour_of, models))))
    sheet(spread.table())


def shuffled(scene: Scene) -> None:
    plan, target = scene.comparison.plan, scene.results.target
    model = next((name for name in NETWORKS if name in scene.results.runs), NETWORKS[0])
    if not ran(scene, model) or not _has_holdout(plan):
        return

    def plans() -> list[Plan]:
        seeded = reseeded(only(plan, [model]), repeats(plan))
        return [resplit(each, split) for each in seeded for split in ("time", "random")]

    try:
        runs = reruns(scene, f"splits-{model}", plans)
    except InputError as error:
        problem(error.message)
        return
    if not runs:
        return
    spread = Spread({IN_ORDER: (model, runs[::2]), SHUFFLED: (model, runs[1::2])})
    wins, count = spread.lower(SHUFFLED, IN_ORDER)
    found = msg(
        "Shuffling lowered the median error of {model} for {wins} of {count} targets.",
        model=MODELS[model].name,
        wins=wins,
        count=count,
    )
    why = msg("The paper tests on years drawn at random. They lie between training years, as a forecast never does.")
    basis = (
        msg("The verdict above rests on the split in time order.")
        if plan.ordered
        else msg("The verdict above uses a random split. Split by time under “Hold-out and split” to test forecasting.")
    )
    st.markdown(f"**{safe(found)}** {safe(why, basis)}")
    with st.grid(2, min_column_width=380):
        for title, run in (
            (_("In time order: the last rows held out"), runs[0]),
            (_("Shuffled, as in the paper"), runs[1]),
        ):
            results = run.targets[target]
            chart(main_chart(results, [model] if model in results.runs else []).update_layout(title_text=title))
    title = _("{seeds} seeds, each with its own shuffle", seeds=len(runs) // 2)
    chart(spread.chart(title, [colour_of(model), GREY]))
    sheet(spread.table())


def _networks(runs: list[Comparison], target: str) -> list[Network]:
    found = (run.targets[target].runs.get(name) for run in runs for name in NETWORKS)
    return [cast(Network, each.fit) for each in found if each]


def _has_holdout(plan: Plan) -> bool:
    if not len(plan.final.test):
        st.info(_("Hold out some rows, under “Hold-out and split”, to compare errors here."))
    return bool(len(plan.final.test))
