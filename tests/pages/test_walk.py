"""A seeded walk over the page: whatever is done in between, an action and its reverse leave the analysis as it was."""

import random
from dataclasses import replace

import pytest
from samples import long_csv, random_table, table_of
from streamlit.testing.v1 import AppTest

from datasets.catalogue import YOUR_DATA
from engine import Outlook, Rule, Scenario, speaking
from engine.tables.source import Provenance
from engine.text import _
from pages.ui.shell.kept import items_of, take_up
from pages.ui.state import Visitor

WHOLE, OTHER = random_table(0, drivers=4), random_table(1, drivers=4)
LACKING = table_of(**{name: OTHER[name] for name in OTHER.names if name != "x1"})
SCENARIOS = (
    Scenario("Low", {"x1": Rule("growth", 1.0), "x2": Rule("hold")}),
    Scenario("High", {"x1": Rule("growth", 4.0)}, {"x3": {"2020": 70.0}}, {"b": {"x2": {"2019": 50.0}}}),
)
OUTLOOK = Outlook("2022", "ridge", SCENARIOS, {"y": 140.0}, {"b": {"y": 90.0}})


def script():
    from importlib import import_module

    import streamlit as st

    from pages.ui.intake.drafts import receive, reread
    from pages.ui.state import visitor

    guest = visitor()
    if upload := st.session_state.pop("upload", None):
        study, *file = upload
        receive(workspace := guest.workspace(study), *file)
        reread(workspace, workspace.draft, group="gauge")
    guest.current, guest.drawn = None, 0
    guest.speak()
    import_module(f"pages.{st.session_state.get('page', 'your_data')}").render()


class Walker:
    """Each action is a generator: it acts, yields, and then reverses itself."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        folds = ("validation", "model-choice", "preparation")
        self.start(Visitor("en", unfolded={f"{name}-False": True for name in folds}))
        self.app.session_state["upload"] = YOUR_DATA, Provenance("t.csv"), long_csv({"a": WHOLE, "b": LACKING})
        self.app.session_state["page"] = "methods"
        self.app.run()
        knowledge = {"expect": {"x1": 1.0}, "breaks": ("2006",), "bounds": {"y": (0.0, None)}, "projected": True}
        self.workspace.change(models=("ridge", "pls"), outlook=OUTLOOK, **knowledge)
        self.workspace.change_view(group="a", confirmed=True)
        self.go("your_data")

    def start(self, guest):
        self.guest, self.app = guest, AppTest.from_function(script, default_timeout=300)
        self.app.session_state["visitor"] = guest

    @property
    def workspace(self):
        return self.guest.workspace(YOUR_DATA)

    def run(self):
        assert not self.app.run().exception

    def go(self, page):
        self.app.session_state["page"] = page
        self.run()

    def widget(self, kind, label):
        with speaking(self.guest.language):
            return next(each for each in getattr(self.app, kind) if each.label == _(label))

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        self.run()

    def vary(self, kind, label, change):
        widget = self.widget(kind, label)
        before = widget.value
        self.set(kind, label, change(widget))
        yield
        self.set(kind, label, before)

    def toggle(self, label, options):
        option = self.random.choice(options)
        for _twice in range(2):
            chosen = self.widget("multiselect", label).value
            self.set(
                "multiselect", label, [each for each in chosen if each != option] + [option] * (option not in chosen)
            )
            yield

    def free(self):
        targets = [target.name for target in self.workspace.analysis.targets]
        return [name for name in self.workspace.table.names if name not in (*targets, "x1")]

    def driver(self):
        return self.toggle("Drivers", [*self.free(), "x1"])

    def second_target(self):
        return self.toggle("More targets", self.free())

    def target(self):
        return self.vary("selectbox", "Target", lambda box: box.options.index(self.random.choice(self.free())))

    def model(self):
        return self.toggle("Models", ["ridge", "pls"])

    def logarithm(self):
        return self.toggle("Add the logarithm of", self.free())

    def group(self):
        return self.vary("selectbox", "Group", lambda box: (box.value + self.random.choice([1, 2])) % 3)

    def undo(self):
        next(self.driver())
        yield
        self.widget("button", "Undo").click()
        self.run()

    def tab(self):
        self.workspace.change_view(tab=self.random.choice(["forecast", "errors", "data"]))
        self.run()

    def page(self):
        self.go("methods")
        self.go("your_data")

    def language(self):
        self.guest.language = {"en": "zh", "zh": "en"}[self.guest.language]
        self.run()

    def reload(self):
        items, language = items_of(self.guest), self.guest.language
        self.start(Visitor("en"))
        take_up(self.guest, items)
        assert self.guest.language == language
        self.run()

    def state(self):
        """The order in which models were ticked means nothing."""
        analysis, results = self.workspace.analysis, self.workspace.results
        asked = replace(analysis, models=tuple(sorted(analysis.models)))
        return asked, self.workspace.view.group, self.workspace.issued_now().issued, results is None


@pytest.mark.parametrize("seed", range(3))
def test_an_action_and_its_reverse_leave_the_analysis_and_its_forecasts_as_they_were(seed):
    walker = Walker(seed)
    actions = [
        walker.driver,
        walker.second_target,
        walker.target,
        walker.model,
        walker.logarithm,
        walker.group,
        walker.undo,
    ]
    walker.random.shuffle(actions)
    for action in actions:
        before, steps = walker.state(), action()
        next(steps)
        # A reload empties the history.
        walker.random.choice([walker.tab, walker.page, walker.language] + [walker.reload] * (action != walker.undo))()
        next(steps, None)
        assert walker.state() == before, action.__name__
        # The next one starts from somewhere else.
        next(walker.random.choice([walker.driver, walker.group, walker.model])())
    assert walker.workspace.analysis.outlook == OUTLOOK
