"""What each study says in answer to its question, and what it offers to an export."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from samples import altered, table_of

from datasets.catalogue import STUDIES, YOUR_DATA
from datasets.qinghai import QINGHAI
from datasets.sediment.declaration import BASIN, DISCHARGE, SEDIMENT, loads
from engine import analyse
from engine.analysis import Target
from engine.models import MODELS
from engine.sharing.snapshot import View
from engine.sheet import Sheet

EACH_STUDY = pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.id)


def opened(study, table=None, **changes):
    table = table or study.datasets[0].table
    return analyse(table, replace(study.analysis(table), **{"models": study.rivals[:2], **changes}))


as_published = cache(opened)


def said(study, comparison):
    return " ".join(map(str, study.answer(comparison, comparison.first.target)))


@EACH_STUDY
def test_the_answer_sets_the_method_against_its_rival_and_then_the_baselines(study):
    comparison = as_published(study)
    text, (method, rival) = said(study, comparison), study.rivals[:2]
    assert str(MODELS[method].name) in text
    assert text.index(str(MODELS[rival].name)) < text.index("best plain baseline")
    assert text.count("in the backtest") == text.count("on the hold-out") >= 2
    wins = {
        getattr(each.scores[method], phase).mae < getattr(each.scores[rival], phase).mae
        for each in comparison.targets.values()
        for phase in ("backtest", "holdout")
    }
    assert text.startswith(str(study.headlines.always)) <= (wins == {True})
    assert text.startswith(str(study.headlines.never)) <= (wins == {False})


def test_the_margins_are_those_of_a_case_worked_by_hand():
    # Regression is exact in training, and 1 out in each held-out year. The mean of 0…9 is 6.5 and 7.5 out.
    x = np.arange(12.0)
    table = table_of(y=x + (x > 9), x=x)
    study = replace(QINGHAI, rivals=("ols", "mean"), paper_settings={})
    text = said(study, opened(study, table, holdout=2, targets=(Target("y", ("x",)),)))
    assert text.startswith("Yes")
    assert f"over 99% less error in the backtest, and {round(100 * (1 - 1 / 7))}% less error on the hold-out" in text


def test_a_missing_model_leaves_the_question_open():
    assert said(QINGHAI, opened(QINGHAI, models=("pls_backward",))).startswith(f"{MODELS['pls'].name} was not tested")
    assert not said(QINGHAI, opened(QINGHAI, models=()))


@EACH_STUDY
def test_a_study_offers_its_own_figures(study):
    exhibits = study.exhibits(as_published(study), View())
    titles = [str(each.title if isinstance(each, Sheet) else each.layout.title.text) for each in exhibits]
    assert len(set(titles)) == len(titles) >= 4
    assert len(study.exhibits(opened(study, models=()), View())) < len(titles)
    assert not YOUR_DATA.exhibits(as_published(study), View())


def test_no_load_is_credited_to_the_paper_unless_the_discharge_is_its_own():
    def headings(table, discharge):
        return [str(each) for each in loads(opened(SEDIMENT, table, models=()).first, [], discharge)[1].header]

    assert "From the paper's concentrations" in headings(None, DISCHARGE)
    assert len(headings(None, "rainfall_mm")) == len(headings(altered(BASIN.table, 3, DISCHARGE, 2.0), DISCHARGE)) == 3
