"""What released versions saved keeps opening, whole. The fixtures are never rewritten; their tables are made up."""

import shutil

import pytest
from samples import FIXTURES

from engine import Analysis, InputError, Outlook, Planning, Preparation, Rule, Scenario, Target
from engine.api.updating import run_saved
from engine.comparing.aside import set_aside
from engine.sharing.links import Store, from_token
from engine.sharing.snapshot import View, from_file, unpack
from engine.sharing.track import Track
from engine.tables.balances import Balance
from pages.ui.shell.arrival import checked

SERIES = Analysis(
    (Target("y", ("x1", "x2", "ln(x3)")),),
    holdout=3,
    split="loo",
    models=("ridge", "theta", "recommended"),
    settings={"ridge": {"penalty": 0.04}},
    seed=7,
    tolerance=15.0,
    preparation=Preparation(first=2001, omit=(2004,), logs=("x3",), lags=(("x1", 1),)),
    outlook=Outlook(
        "2025",
        "recommended",
        (Scenario(), Scenario("高方案", {"x1": Rule("growth", {"2020": 3.0, "2025": 2.0})}, {"x2": {"2022": 70.0}})),
        {"y": {"2020": 120.0, "2025": 125.0}},
        exceedance=(5.0, 50.0, 97.5),
    ),
    expect={"x1": 1.0, "x2": "raises"},
    breaks=("2008",),
    bounds={"y": (0.0, None)},
    outside=("theirs",),
    against="ridge",
)
SERIES_VIEW = View(lines=("ridge",), tab="track", scenario=1, confirmed=True, former=(Target("x1", ("x2",)),))
PLACES = Analysis(
    (Target("homes", ("people",)), Target("farms", ("land", "rain")), Target("total", ("people", "land"))),
    total="total",
    models=("recommended",),
    projected=True,
    preparation=Preparation(balances=(Balance("total", ("homes", "farms")),)),
    outlook=Outlook(
        "2025",
        scenarios=(
            Scenario(
                "节水",
                group_values={"南": {"people": {"2025": 70.0}}},
                quota_rules={"homes": Rule("growth", -1.0)},
                quota_values={"farms": {"2025": 1.5}},
            ),
        ),
        caps={"total": 260.0},
        group_caps={"南": {"total": {"2025": 240.0}}},
    ),
    planning=Planning({"homes": "people", "farms": "land"}, "rain", {"farms": (1.1, 1.3)}, "mu", ("2020", "2025")),
    sum="全省",
)


def linked(name):
    return checked(unpack(from_token((FIXTURES / name).read_text().strip())))


def test_a_link_of_version_2():
    snapshot = linked("version-2.link")
    assert (snapshot.analysis, snapshot.view, snapshot.release) == (SERIES, SERIES_VIEW, "2.0.0")
    assert [(issue.time[0], issue.time[-1]) for issue in (*snapshot.earlier, *snapshot.issued)] == [
        ("2016", "2025"),
        ("2017", "2025"),
    ]
    results = run_saved(snapshot)
    assert not set_aside(results.plan.notes)
    assert [(each.scenario, each.time) for each in Track(snapshot, results).outcomes] == [
        ("", "2016"),
        ("高方案", "2016"),
    ]


def test_a_file_of_version_2():
    snapshot = checked(from_file((FIXTURES / "version-2.fewcast").read_bytes()))
    assert (snapshot.analysis, snapshot.source.group, snapshot.source.groups) == (PLACES, "地区", ("北", "南"))
    results = run_saved(snapshot, jobs=1)
    assert not results.failed
    assert {each.group for each in Track(snapshot, results).outcomes} == {"北", "南", "全省"}


@pytest.mark.parametrize("version", [1, 2])
def test_a_store_of_each_version_opens_deletes_and_takes_more(version, tmp_path):
    folder = shutil.copytree(FIXTURES / f"version-{version}.store", tmp_path / "store")
    store, (secret, *keys) = Store(folder, 2**20), (folder / "secret-and-keys.txt").read_text().split()
    assert checked(unpack(store.load(keys[0]))).analysis == linked(f"version-{version}.link").analysis
    newer = store.save(b"newer", "another secret")
    assert store.delete(secret) == keys
    with pytest.raises(InputError, match="deleted"):
        store.load(keys[-1])
    assert store.load(newer) == b"newer"
