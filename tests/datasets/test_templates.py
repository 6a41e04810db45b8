"""The roles that an upload starts with on a study's page."""

import numpy as np
import pytest
from samples import ROOT, random_table, table_of

from datasets.catalogue import STUDIES, YOUR_DATA
from datasets.dongting.gauges import Gauges, guess_gauges
from engine import read_table
from engine.tables import Table

STUDY = {study.id: study for study in STUDIES}


def upload(name):
    return read_table(ROOT / "tests" / "inputs" / "studies" / f"{name}.csv")


def renamed(table, names):
    return Table(table.time, tuple(names), table.values)


def by_position(table, analysis):
    targets = [(table.position(t.name), t.drivers and [*map(table.position, t.drivers)]) for t in analysis.targets]
    return targets, analysis.total and table.position(analysis.total), analysis.holdout, analysis.tolerance


@pytest.mark.parametrize("name", ["qinghai", "jiangsu", "shaying", "dongting"])
def test_a_renamed_template_takes_its_roles_and_split(name):
    study, table = STUDY[name], upload(f"{name}-renamed")
    template = study.datasets[0]
    assert by_position(table, study.analysis(table)) == by_position(template.table, template.roles)
    assert not study.is_unsure_of(table)


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.id)
def test_headings_need_say_nothing(study):
    for dataset in study.datasets:
        table = renamed(dataset.table, [f"列{number}" for number in range(len(dataset.table.names))])
        assert by_position(table, study.analysis(table)) == by_position(dataset.table, dataset.roles)
        assert YOUR_DATA.template_of(table) is None


def test_a_table_of_another_shape_is_asked_about():
    jiangsu = STUDY["jiangsu"]
    own = jiangsu.datasets[0].table
    assert jiangsu.is_unsure_of(random_table(0, drivers=5))
    assert jiangsu.is_unsure_of(renamed(own, ["GDP", "a", "b", "Patents"]))
    assert jiangsu.template_of(renamed(own, ["a", *own.names[:3]])) is None


def test_a_short_table_keeps_rows_to_train_on():
    own = STUDY["shaying"].datasets[0].table
    holdouts = [
        STUDY["shaying"].analysis(table_of(**{name: own[name][:rows] for name in own.names})).holdout
        for rows in (9, 20)
    ]
    assert holdouts == [None, 6]


def test_a_total_that_is_no_sum_gets_its_remainder():
    table = upload("shaying-total-not-a-sum")
    (remainder,) = STUDY["shaying"].analysis(table).preparation.balances
    assert remainder.of(table)[0] == pytest.approx(4.714 - 2.985 - 0.12 - 0.133 - 0.388)


@pytest.mark.parametrize(
    "names",
    [
        ["a", "b", "c", "d", "e", "f"],
        ["Alder water", "Birch water", "Dam water", "Alder mud", "Birch mud", "Dam mud"],
    ],
)
@pytest.mark.parametrize("order", [[0, 1, 2, 3, 4, 5], [0, 3, 1, 4, 2, 5], [5, 3, 4, 2, 0, 1]])
def test_two_outlets_settle_every_gauge(names, order):
    table = table_of(**{names[column]: np.arange(9.0) + column for column in order})
    gauges = guess_gauges(table).with_outlets(table, names[2], names[5])
    assert gauges == Gauges(tuple(names[:2]), names[2], tuple(names[3:5]), names[5])


def test_gauges_are_known_by_their_symbols():
    table = upload("dongting-renamed")
    assert guess_gauges(table) == Gauges(table.names[:9], "Mouth Q", table.names[10:19], "Mouth SS")
