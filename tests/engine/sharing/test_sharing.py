import json
import zlib

import numpy as np
import pytest
from hypothesis import given, strategies as st
from samples import DATASETS, FIXTURES, altered

from engine import Analysis, InputError, Outlook, Preparation, Rule, Scenario, Target, analyse, read_table
from engine.sharing.links import MAX_TOKEN_CHARACTERS, Store, from_token, to_token
from engine.sharing.snapshot import Snapshot, View, from_file, pack, to_file, unpack
from engine.tables.source import Provenance, Source
from pages.ui.shell.arrival import checked

TARGET = "sediment_concentration_kg_m3"
TABLE = altered(read_table(DATASETS / "sediment.csv"), 4, "rainfall_mm", np.nan)
SCENARIO = Scenario("干旱", {"logging_area_m2": Rule("growth", 2.5)}, {"rainfall_mm": {"1980": 400.0}})
ANALYSIS = Analysis(
    (Target(TARGET, ("logging_area_m2", "rainfall_mm", "ln(mean_discharge_m3_s)")),),
    holdout=3,
    split="time",
    models=("ridge", "ppr_smart"),
    settings={"ridge": {"penalty": 0.04, "screen": "off"}, "ppr_smart": {"terms": 2}},
    seed=7,
    tolerance=15.0,
    preparation=Preparation(first=1962, omit=(1966,), logs=("mean_discharge_m3_s",), lags=(("rainfall_mm", 1),)),
    outlook=Outlook("1982", "ridge", (Scenario(), SCENARIO), {TARGET: 3.5}),
)
SNAPSHOT = Snapshot(
    "your_data", Source(Provenance("流域.csv"), {"": TABLE}), ANALYSIS, View(lines=("ridge",), tab="errors")
)


def assert_whole(snapshot):
    table = snapshot.source.table()
    assert (snapshot.page, snapshot.analysis, snapshot.view) == (SNAPSHOT.page, ANALYSIS, SNAPSHOT.view)
    assert (table.time, table.names) == (TABLE.time, TABLE.names)
    np.testing.assert_array_equal(table.values, TABLE.values)
    assert str(snapshot.source.provenance.name) == "流域.csv"


def test_a_link_and_a_file_give_back_the_same_numbers():
    token = to_token(pack(SNAPSHOT))
    assert len(token) < MAX_TOKEN_CHARACTERS / 2
    for opened in (unpack(from_token(token)), from_file(to_file(SNAPSHOT))):
        assert_whole(opened)
        assert analyse(opened.source.table(), opened.analysis).to_dict() == analyse(TABLE, ANALYSIS).to_dict()


def test_version_1_keeps_opening():
    """These fixtures are never rewritten."""
    assert_whole(checked(unpack(from_token((FIXTURES / "version-1.link").read_text().strip()))))
    assert_whole(checked(from_file((FIXTURES / "version-1.fewcast").read_bytes())))


def test_every_cut_or_altered_link_is_refused():
    token = to_token(pack(SNAPSHOT))
    for at in range(len(token)):
        for damaged in (token[:at], token[:at] + ("A" if token[at] != "A" else "B") + token[at + 1 :]):
            with pytest.raises(InputError, match="incomplete or has been altered"):
                unpack(from_token(damaged))


@given(st.text())
def test_any_text_is_refused_clearly(token):
    with pytest.raises(InputError):
        unpack(from_token(token))


def edited(change):
    document = json.loads(zlib.decompress(pack(SNAPSHOT)))
    change(document)
    return zlib.compress(json.dumps(document).encode())


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda document: document.update(version=3, analysis=None), "newer"),
        (lambda document: document.update(page="../x"), "altered"),
        (lambda document: document.update(tables={}), "altered"),
        (lambda document: document["analysis"].update(seed="x"), "altered"),
        (lambda document: document["tables"][""].update(increments=[1] * 9), "altered"),
        (lambda document: document["analysis"].update(settings={"bp": {"epochs": 10**12}}), "epochs"),
        (lambda document: document["analysis"].update(holdout=10**6), "hold-out"),
        (lambda document: document["analysis"]["outlook"].update(scenarios=[]), "scenarios"),
        (lambda document: document["analysis"]["outlook"]["scenarios"][1]["rules"].update(a={"rate": 1e9}), "rate"),
    ],
)
def test_a_links_content_passes_the_widgets_limits(change, named):
    with pytest.raises(InputError, match=named):
        checked(unpack(edited(change)))


def test_other_numbers_cannot_pass_for_the_papers():
    opened = checked(unpack(edited(lambda document: document.update(dataset="sediment", kind="paper"))))
    assert str(opened.source.provenance.label) == "The paper's own data, edited"
    assert checked(unpack(edited(lambda document: document.update(kind="paper")))).source.provenance.kind == "upload"


def test_size_is_bounded():
    with pytest.raises(InputError, match="at most 40 MB"):
        unpack(zlib.compress(b" " * 50 * 2**20, 1))
    with pytest.raises(InputError, match="longer"):
        from_token("A" * 5000)


def test_a_full_store_refuses_new_links_and_keeps_old_ones(tmp_path):
    store = Store(tmp_path / "links", capacity=10)
    key = store.save(b"123456", "secret")
    with pytest.raises(InputError, match="full"):
        store.save(b"abcdef", "secret")
    assert store.delete(key) == []  # Knowing the link is not enough to delete it.
    assert store.load(key) == b"123456"
    store.delete("secret")
    with pytest.raises(InputError, match="deleted"):
        store.load(key)
    assert b"123456" not in (tmp_path / "links" / "links.sqlite3").read_bytes()
    assert store.load(store.save(b"abcdef", "secret")) == b"abcdef"


def test_a_secret_deletes_every_copy_that_was_saved_under_it_and_no_other(tmp_path):
    store = Store(tmp_path, capacity=100)
    first, second, again = (store.save(packed, "ann") for packed in (b"one", b"two", b"one"))
    other = store.save(b"one", "bo")
    assert again == first
    assert store.delete("ann") == [first, second]
    assert store.copies("ann") == []
    assert store.load(other) == b"one"
    assert store.save(b"one", "ann") not in (first, second)


def test_opening_a_link_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="leads nowhere"):
        Store(tmp_path / "links", 10).load("key")
    assert not list(tmp_path.iterdir())
