"""Forecasts as issued: beside a later release's, and against what happened."""

import json
from dataclasses import replace

import pytest
from samples import FIXTURES, altered, frame_of, long_csv, random_table, table_of

from datasets.worked_plan import worked_plan
from engine import InputError, Rule, Scenario, compare, compare_groups, update
from engine.api.updating import run_saved
from engine.cli import main
from engine.sharing.links import abridged, fits, pack_link
from engine.sharing.snapshot import from_file, to_file, unpack
from engine.sharing.track import Track
from engine.sharing.updating import recorded
from engine.tables import write_csv
from engine.tables.source import Provenance, Source
from engine.version import VERSION

WHOLE = random_table(3, rows=20)
SCENARIOS = [Scenario("Base"), Scenario("High", {"x1": Rule("growth", 3.0)}, {"x2": {"2016": 60.0, "2030": 70.0}})]
OPTIONS = {"models": ["recommended"], "until": 2035, "scenarios": SCENARIOS, "cap": 150.0}


def first(rows, table=WHOLE):
    return table_of(**{name: table[name][:rows] for name in table.names})


def base(result):
    return result["forecast"]["scenarios"][0]


@pytest.fixture(scope="module")
def issued():
    return compare(first(16), "y", **OPTIONS)


@pytest.fixture
def saved(issued, tmp_path):
    issued.export(tmp_path / "old.fewcast")
    return tmp_path / "old.fewcast"


def printed(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def test_the_track_record_holds_what_was_issued_against_what_happened(issued, saved, tmp_path, capsys):
    # The year 2017 comes in far above any range.
    longer = altered(first(18), 17, "y", 2)
    (tmp_path / "new.csv").write_text(write_csv(longer))
    now = json.loads(
        printed(capsys, "update", saved, tmp_path / "new.csv", "--json", "--export", tmp_path / "new.fewcast")
    )
    then = base(issued.to_dict())
    record = [each for each in now["track_record"] if each["scenario"] == "Base"]
    assert [each["time"] for each in record] == ["2016", "2017"]
    assert [each["issued"] for each in record] == then["predicted"][:2]
    assert [[each["low"], each["high"]] for each in record] == then["intervals"]["80"][:2]
    assert [each["observed"] for each in record] == longer["y"][16:].tolist()
    assert [each["within"] for each in record] == [record[0]["low"] <= longer["y"][16] <= record[0]["high"], False]
    moved = now["moved"][0]
    assert (moved["time"], moved["issued"], moved["now"]) == ("2035", then["predicted"][-1], base(now)["predicted"][-1])
    # The milestone that has passed is set aside, and stays in the file.
    assert from_file((tmp_path / "new.fewcast").read_bytes()).analysis == from_file(saved.read_bytes()).analysis
    assert (
        json.loads(printed(capsys, "compare", tmp_path / "new.fewcast", "--json"))["track_record"]
        == now["track_record"]
    )


def test_the_record_grows_year_by_year(saved, tmp_path):
    update(saved, frame_of(first(17))).export(tmp_path / "next.fewcast")
    result = update(tmp_path / "next.fewcast", first(18))
    record = [(each["start"], each["time"]) for each in result.track_record if each["scenario"] == "Base"]
    assert record == [("2016", "2016"), ("2016", "2017"), ("2017", "2017")]
    assert len(result.to_dict()["track_record"]) == 6
    assert "came in at" in repr(result)


def test_a_table_that_is_no_longer_or_is_of_another_place_has_no_record(saved):
    assert update(saved, first(16)).to_dict()["track_record"] == []
    other = update(saved, altered(WHOLE, slice(None), "y", 3))
    assert other.track_record == []
    assert "not those of the earlier one" in str(other.plan.notes)
    with pytest.raises(InputError, match="analysis file first"):
        update(write_csv(WHOLE).encode(), WHOLE)


def test_each_group_has_its_own_record(tmp_path, capsys):
    other = random_table(4, rows=20)
    then = compare_groups({"a": first(16), "b": first(16, other)}, "y", models=["ridge"], until=2025, jobs=1)
    then.export(tmp_path / "old.fewcast")
    (tmp_path / "new.csv").write_bytes(long_csv({"a": first(16), "b": first(17, other), "c": other}))
    arguments = ("update", tmp_path / "old.fewcast", tmp_path / "new.csv", "--group", "gauge", "--jobs", 1, "--json")
    records = {group: each["track_record"] for group, each in json.loads(printed(capsys, *arguments)).items()}
    assert (records["a"], records["c"]) == ([], [])
    (entry,) = records["b"]
    assert (entry["issued"], entry["observed"]) == (base(then.to_dict()["b"])["predicted"][0], other["y"][16])


def test_other_forecasts_than_those_issued_are_shown_beside_them(issued, saved, capsys):
    assert "As issued" not in printed(capsys, "compare", saved)
    snapshot = from_file(saved.read_bytes())
    (issue,) = snapshot.issued
    assert issue.release == snapshot.release == VERSION
    theirs = replace(issue.forecasts[0], values=(*issue.forecasts[0].values[:-1], 4321.0))
    saved.write_bytes(to_file(replace(snapshot, issued=(replace(issue, release="1.9", forecasts=(theirs,)),))))
    text = printed(capsys, "compare", saved)
    assert "with Fewcast 1.9" in text
    assert "4,321" in text or "4321" in text
    last = json.loads(printed(capsys, "compare", saved, "--json"))["as_issued"][-1]
    assert (last["issued"], last["now"]) == (4321.0, base(issued.to_dict())["predicted"][-1])
    # Another question has other answers, which is no news.
    assert "As issued" not in printed(capsys, "compare", saved, "--until", 2030)


def test_a_link_is_short_and_its_rounding_is_no_difference(issued, saved):
    packed = pack_link(from_file(saved.read_bytes()))
    assert fits(packed)
    assert unpack(packed).issued
    assert not Track(unpack(packed), issued, as_saved=True).differences


def test_a_plan_of_many_sectors_fits_in_a_link_with_the_forecasts_of_its_total():
    plan = worked_plan()
    plan = replace(plan, source=Source(Provenance("uploaded.csv"), plan.source.tables))
    packed = pack_link(abridged(recorded(plan, run_saved(plan))))
    assert fits(packed)
    assert {each.target for each in unpack(packed).issued[0].forecasts} == {plan.analysis.total}


def test_version_1_says_that_it_was_computed_afresh(capsys):
    old = FIXTURES / "version-1.fewcast"
    assert "computed afresh" in printed(capsys, "compare", old)
    table = from_file(old.read_bytes()).source.table()
    columns = {name: [*table[name], table[name][-1]] for name in table.names}
    (entry, _other_scenario) = update(old, table_of(table.time.steps[0], **columns)).track_record
    assert entry["afresh"]


def test_the_total_over_groups_has_a_record_while_its_parts_are_the_same(tmp_path):
    other = random_table(4, rows=20)
    then = compare_groups({"a": first(16), "b": first(16, other)}, "y", models=["ridge"], sum="All", until=2025, jobs=1)
    then.export(saved := tmp_path / "old.fewcast")
    longer = {"a": first(17), "b": first(17, other)}
    (entry,) = update(saved, longer, jobs=1).to_dict()["All"]["track_record"]
    assert entry["issued"] == base(then.to_dict()["All"])["predicted"][0]
    assert entry["observed"] == WHOLE["y"][16] + other["y"][16]
    small = altered(first(17), slice(None), "y", 0.01)
    assert update(saved, longer | {"c": small}, jobs=1).to_dict()["All"]["track_record"] == []


def test_a_plans_total_is_held_to_account_beside_the_forecast(tmp_path):
    then = compare(first(16), "y", models=["ridge"], sectors={"y": "x1"}, until=2035)
    then.export(saved := tmp_path / "old.fewcast")
    (entry,) = (each for each in update(saved, first(17)).track_record if each["model"] == "plan")
    assert entry["issued"] == then.to_dict()["plan"]["scenarios"][0]["total"]["50"][0]
    assert (entry["observed"], entry["within"]) == (WHOLE["y"][16], None)
