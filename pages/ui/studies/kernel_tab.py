"""The LS-SVM's tab: each kernel in turn, where its chaos search looked, and the peak weights."""

from typing import cast

import streamlit as st

from engine.comparing.variants import with_setting
from engine.models import MODELS
from engine.models.lssvm.lssvm import KERNELS, LsSvm
from engine.report.figures.comparison import times_of
from engine.report.figures.methods.lssvm import kernel_table, peak_weights_chart, search_map
from engine.report.figures.style import time_axis
from engine.text import _, msg

from ..analysis.reruns import reruns
from ..analysis.scene import Scene
from ..analysis.tabs import ran
from ..display import bullets, chart, safe, sheet
from ..widgets import switch

MACHINES = ("lssvm_peak", "lssvm")


def kernels(scene: Scene) -> None:
    workspace, results = scene.workspace, scene.results
    names = {name: MODELS[name].name for name in MACHINES if ran(scene, name)}
    if not names:
        return
    model = next(name for name in (workspace.view.model, *names) if name in names)
    switch(
        _("Model"),
        "machine",
        names,
        model,
        lambda name: workspace.change_view(model=name),
        label_visibility="collapsed",
    )
    fit = cast(LsSvm, results.runs[model].fit)
    st.markdown(safe(msg("In use for {target}: {summary}", target=results.target, summary=fit.summary())))
    plan, fits = results.plan, _with_each_kernel(scene, model)
    with st.grid(2, min_column_width=380):
        for each in fits:
            chart(search_map(each.search))
        if model == "lssvm_peak":
            chart(peak_weights_chart(fit, times_of(results, plan.final.train), time_axis(plan.table.time)))
    search = msg(
        "Each point is a setting that the search tried, coloured by its leave-one-out error on the training rows. "
        "It looks widely first, and then closely round the best point."
    )
    weights = msg("With peak weights, the higher a row's target, the more it weighs; without them, every weight is 1.")
    kept = msg("The automatic kernel is the radial one, unless another has a clearly lower leave-one-out error.")
    st.caption(safe(search, kept, weights))


def _with_each_kernel(scene: Scene, model: str) -> list[LsSvm]:
    """Shows how the kernels compare, and returns the fits of those that ran."""
    plan = scene.comparison.plan
    runs = reruns(scene, f"kernels-{model}", lambda: [with_setting(plan, model, "kernel", name) for name in KERNELS])
    if not runs:
        return []
    by_kernel = {kernel: run.targets[scene.results.target] for kernel, run in zip(KERNELS, runs, strict=True)}
    sheet(kernel_table(by_kernel, model))
    if failed := [(KERNELS[name], each.skipped[model]) for name, each in by_kernel.items() if model in each.skipped]:
        bullets(msg("{name}: {reason}", name=name, reason=reason) for name, reason in failed)
    return [cast(LsSvm, each.runs[model].fit) for each in by_kernel.values() if model in each.runs]
