"""Runs a page without a browser, and reads it."""

from xml.etree import ElementTree

from streamlit.testing.v1 import AppTest

from datasets.catalogue import YOUR_DATA
from engine.tables.source import Provenance, Source
from pages.ui.state import Visitor

PRINTED = '<div class="printed"'


def script(name):
    from importlib import import_module

    from pages.ui.state import visitor

    visitor().drawn = 0
    import_module(f"pages.{name}").render()


def opened(source, study=YOUR_DATA, language="en", unfolded=(), **changes):
    guest = Visitor(language, unfolded={f"{name}-False": True for name in unfolded})
    workspace = guest.workspace(study)
    workspace.start(source)
    workspace.change(models=("ridge",), **changes)
    app = AppTest.from_function(script, args=(study.id,), default_timeout=300)
    app.session_state["visitor"] = guest
    assert not app.run().exception
    return app, workspace


def mine(table):
    return Source(Provenance("mine.csv"), {"": table})


def labelled(widgets, label):
    return next(each for each in widgets if each.label == label)


def tables(block):
    """Each table on show, as columns of text."""
    bodies = [body[body.index(PRINTED) :] for each in block.get("html") if PRINTED in (body := each.proto.body)]
    rows = [
        [[cell.text or "" for cell in row] for row in ElementTree.fromstring(body).find("*/tbody")] for body in bodies
    ]
    return [list(zip(*each, strict=True)) for each in rows] + [list(each.value.T.values) for each in block.dataframe]


def words(block):
    return " ".join(each.value for each in (*block.markdown, *block.caption, *block.info)).replace("\\", "")
