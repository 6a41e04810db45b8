"""The sidebar's controls for the comparison: the split, the models and their settings."""

from functools import partial

import numpy as np
import streamlit as st

from engine.models import MODELS
from engine.models.base import Model
from engine.models.settings import AUTOMATIC, Choice, Members, Number, Setting, Value
from engine.text import _
from engine.validation.entrants import available_models, default_models
from engine.validation.plan import MAX_SEED, Plan
from engine.validation.splits import MIN_TRAINING_ROWS, SPLITS

from ..state import Workspace
from ..widgets import bound, folded, named, pick, pick_several


def validation(workspace: Workspace, plan: Plan | None) -> None:
    analysis = workspace.analysis
    holdout = len(plan.final.test) if plan else analysis.holdout or 0
    rows = len(plan.known) if plan else int(np.isfinite(workspace.table.values).any(axis=1).sum())
    split = plan.split if plan else analysis.split or "time"
    st.number_input(
        _("Rows held out"),
        min_value=0,
        max_value=max(rows - MIN_TRAINING_ROWS, holdout, 1),
        help=_("No model sees their targets, in fitting or in tuning."),
        **bound("holdout", holdout, lambda count: workspace.change(holdout=count)),
    )
    pick(
        _("Split"),
        "split",
        SPLITS,
        split,
        lambda chosen: workspace.change(split=chosen),
        help=_(
            "By time tests forecasting. A random split is for rows with no order. Leave one out predicts each "
            "training row from all the others, as hydrologists do for a season's runoff."
        ),
    )
    st.toggle(
        _("Project the drivers"),
        disabled=split != "time",
        help=_("Test with drivers that follow their own trends, as in a real forecast, instead of their true values."),
        **bound("projected", analysis.projected, lambda on: workspace.change(projected=on)),
    )
    st.number_input(
        _("Pass tolerance, %"),
        min_value=0.1,
        max_value=100.0,
        step=5.0,
        format="%g",
        help=_("A prediction passes when its relative error is under this."),
        **bound("tolerance", float(analysis.tolerance), lambda percent: workspace.change(tolerance=percent)),
    )
    st.number_input(
        _("Seed"),
        min_value=0,
        max_value=MAX_SEED,
        help=_("Starts the random searches and the random split. The same seed gives the same result."),
        **bound("seed", analysis.seed, lambda seed: workspace.change(seed=seed)),
    )


def model_choice(workspace: Workspace) -> None:
    analysis, table = workspace.analysis, workspace.table
    options = {name: MODELS[name].name for name in available_models(table) if not MODELS[name].baseline}
    usual = tuple(name for name in default_models(table) if name in options)
    chosen = usual if analysis.models is None else analysis.models
    pick_several(
        _("Models"),
        "models",
        options,
        chosen,
        lambda names: workspace.change(models=None if set(names) == set(usual) else names),
        help=_("The plain baselines always take part."),
    )
    # A combination has no members of its own, so it is picked by name.
    if rivals := [
        name for name in options if MODELS[name].on_request and not MODELS[name].among and name not in chosen
    ]:
        st.button(
            _("Add the usual rivals"),
            icon=":material/add:",
            help=_(
                "Reviewers expect them, and they take a few seconds: {names}.",
                names=tuple(options[name] for name in rivals),
            ),
            on_click=lambda: workspace.change(models=(*chosen, *rivals)),
        )
    if len(analysis.targets) == 1:
        taken = (analysis.targets[0].name, *(analysis.targets[0].drivers or ()))
        pick_several(
            _("Score outside predictions"),
            "outside",
            named([name for name in table.names if name in analysis.outside or name not in taken]),
            analysis.outside,
            partial(_score_outside, workspace),
            help=_("Columns that hold your own method's predictions. They join the scoreboard, but are not ranked."),
        )


def _score_outside(workspace: Workspace, columns: tuple[str, ...]) -> None:
    """Nothing can be tested against a column that is no longer scored."""
    against = workspace.analysis.against
    withdrawn = against in workspace.analysis.outside and against not in columns
    workspace.change(outside=columns, against=None if withdrawn else against)


def settings(workspace: Workspace, plan: Plan | None) -> None:
    """One model's settings at a time, built from its declaration."""
    study, chosen = workspace.study, workspace.analysis.settings
    if study.paper_settings:
        presets = {"paper": study.paper_settings, "automatic": {}}
        labels = {"paper": _("The paper's"), "automatic": str(AUTOMATIC)}

        def preset(name: str | None) -> None:
            """A click on the one in force comes as None. Fresh widgets drop a value that the browser rejected."""
            workspace.change(settings=presets[name] if name else chosen)
            workspace.revision += 1

        st.segmented_control(
            _("Settings"),
            list(labels),
            format_func=labels.__getitem__,
            help=_("Automatic settings are chosen on training rows only, again in every backtest fold."),
            **bound("preset", next((name for name, each in presets.items() if each == chosen), None), preset),
        )
    models = {model.id: model for model in (plan.models if plan else MODELS.values()) if model.options}
    if not models:
        return
    model = models[next(name for name in (workspace.view.model, *study.rivals, *models) if name in models)]
    names = {name: each.name for name, each in models.items()}
    pick(_("Settings of"), "tuned", names, model.id, lambda name: workspace.change_view(model=name))

    def draw(expert: bool) -> None:
        for option in model.options:
            if option.expert == expert:
                _setting(workspace, plan, model, option)

    draw(expert=False)
    folded(_("Expert settings"), "expert", lambda: draw(expert=True), type="compact")


def _setting(workspace: Workspace, plan: Plan | None, model: Model, option: Setting) -> None:
    value = option.check(workspace.analysis.settings.get(model.id, {}).get(option.name))
    label, key, change = str(option.label), f"{model.id}.{option.name}", partial(_set, workspace, model, option)
    if isinstance(option, Number):
        kind = int if option.whole else float
        st.number_input(
            label,
            min_value=kind(option.low),
            max_value=kind(option.high),
            value=None,
            step=1 if option.whole else 0.1 if option.high >= 0.5 else option.high / 10,
            format="%d" if option.whole else "%g",
            placeholder=str(AUTOMATIC),
            help=str(option.help),
            **bound(key, value, change),
        )
        return
    if isinstance(option, Members):
        ids = str(value).split(",") if value else []
        offered = [*(plan.models if plan else ()), *(MODELS[name] for name in ids if name in MODELS)]
        members = {each.id: each.name for each in offered if each.validated and not each.among}
        more = {"placeholder": str(AUTOMATIC), "help": str(option.help)}
        pick_several(label, key, members, ids, lambda names: change(",".join(names) or None), **more)
        return
    options = option.options if isinstance(option, Choice) else named(plan.inputs if plan else ())
    automatic = {None: AUTOMATIC} if option.default is None else {}
    pick(label, key, {**automatic, **options}, value, change, help=str(option.help))


def _set(workspace: Workspace, model: Model, option: Setting, value: Value) -> None:
    workspace.tune(model.id, **{option.name: None if value == option.default else value})
