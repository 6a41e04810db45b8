import re

import pytest
from browsing import choose, click, enter, mend, settle, unfold, upload, visit
from samples import random_table

from engine import Rule, Scenario, compare
from engine.tables import write_csv
from engine.text import number


def test_two_scenarios_give_the_engines_forecasts_with_their_ranges(page, server):
    table = random_table(0, rows=20, drivers=2)
    visit(page, f"{server}/your_data")
    upload(page, write_csv(table).encode())
    choose(page, "Forecast to", "2030")
    enter(page, "Scenario name", "Dry")
    choose(page, "x1", "Dry, or low")
    click(page, "Add a scenario")
    enter(page, "Scenario name", "Boom")
    choose(page, "x1", "A growth rate")
    enter(page, "Growth, % a year", 3)
    unfold(page, "Type the drivers' values")
    mend(page, page.locator(".st-key-scenarios"), row=2, column=1, text="80")
    enter(page, "Cap", 90)

    scenarios = [
        Scenario("Dry", {"x1": Rule("dry")}),
        Scenario("Boom", {"x1": Rule("growth", 3)}, {"x2": {"2022": 80}}),
    ]
    expected = compare(table, "y", until=2030, scenarios=scenarios, cap=90).to_dict()["forecast"]["scenarios"]
    text = page.locator(".st-key-outlook").inner_text()
    for scenario in expected:
        value, low, high = map(number, (scenario["predicted"][-1], *scenario["intervals"]["80"][-1]))
        assert f"{scenario['name']}\n{value} in 2030, with an 80% range of {low} to {high}." in text
    chances = [float(chance) for chance in re.findall(r"passing 90 is \D*([\d.]+)%", text)]
    assert chances == pytest.approx([scenario["chance_above_cap"][-1] for scenario in expected], abs=0.06)
    assert "leave the range" in text
    assert {"Dry", "Boom", "Cap"} <= set(page.locator(".st-key-fan-chart .legendtext").all_text_contents())


def test_values_typed_down_a_column_are_all_kept_until_they_are_cleared(page, server):
    visit(page, f"{server}/your_data")
    upload(page, write_csv(random_table(0, rows=20, drivers=1)).encode())
    unfold(page, "Type the drivers' values")
    editor = page.locator(".st-key-scenarios")
    mend(page, editor, row=0, column=0, text="61")
    for text in ("62", "63"):
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(text)
        page.wait_for_timeout(150)
        page.locator(".gdg-input").press("Enter")
        page.locator(".gdg-input").wait_for(state="detached")
    editor.get_by_text("61 in 2020, 62 in 2021, 63 in 2022").wait_for()
    settle(page)
    click(page, "Clear the typed values")
    editor.get_by_label("Scenario name").evaluate("box => box.scrollIntoView({block: 'center'})")
    mend(page, editor, row=3, column=0, text="70")
    assert "70 in 2023" in editor.inner_text()
    assert "61 in 2020" not in editor.inner_text()
