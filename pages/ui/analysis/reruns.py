"""Further runs that a tab asks for: made while it is open, with progress, and remembered."""

from collections.abc import Callable

import streamlit as st

from engine.comparing.comparison import Comparison
from engine.comparing.runner import run
from engine.progress import Progress, at_each_pulse
from engine.text import _
from engine.validation.plan import Plan

from .running import ProgressBar, is_heavy, job_key, offer_to_carry_on, stopping
from .scene import Scene

REPEATS, HEAVY_REPEATS = 10, 3


def repeats(plan: Plan) -> int:
    """How many seeds to try."""
    return HEAVY_REPEATS if is_heavy(plan) else REPEATS


def reruns(scene: Scene, job: str, plans: Callable[[], list[Plan]]) -> list[Comparison] | None:
    """The results of `plans`, which may depend only on the analysis and on `job`; None after a stop."""
    workspace = scene.workspace
    key = (job, job_key(workspace))
    if workspace.stopped in (key, job_key(workspace)):
        offer_to_carry_on(workspace, _("These further runs were stopped."), f"resume-{job}")
        return None

    def run_all() -> list[Comparison]:
        progress, waiting = ProgressBar(stopping(workspace, key), f"stop-{job}"), plans()
        done: list[Comparison] = []

        def watch(report: Progress) -> None:
            text = _("Run {number} of {count}: {name}", number=len(done) + 1, count=len(waiting), name=report.doing)
            progress.update((len(done) + report.share) / len(waiting), text)

        with progress.turn(scene.comparison.plan), at_each_pulse(watch) as watcher:
            for plan in waiting:
                done.append(run(plan, watcher))
        return done

    with st.container():
        return workspace.remembered(job, key, run_all)
