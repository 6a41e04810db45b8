"""The catalogue covers every message in the source, and nothing else."""

import ast
import re
from string import Formatter

from babel.messages import pofile
from samples import ROOT, random_table

from engine import compare, speaking
from engine.text import LOCALE

SOURCES = [path for folder in ("engine", "pages", "datasets") for path in sorted((ROOT / folder).rglob("*.py"))]
with (LOCALE / "zh.po").open("rb") as file:
    CATALOGUE = {message.id: message for message in pofile.read_po(file) if message.id}


def calls():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                yield f"{path.relative_to(ROOT)}:{node.lineno}", ast.unparse(node.func), node


def templates():
    found = {}
    for place, name, call in calls():
        if name in ("msg", "_") and ast.unparse(call) != "msg(template, **arguments)":
            assert isinstance(call.args[0], ast.Constant), f"{place}: a template must be a literal"
            found.setdefault(call.args[0].value, place)
    return found


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_message_is_translated_and_no_translation_is_left_over():
    wanted = templates()
    done = {text for text, message in CATALOGUE.items() if message.string and not message.fuzzy}
    assert not {text: place for text, place in wanted.items() if text not in done}
    assert not CATALOGUE.keys() - wanted.keys()


def test_translations_keep_their_fields_and_are_in_chinese():
    for text, message in CATALOGUE.items():
        assert fields(message.string) == fields(text), text
        if re.search(r"\b[a-z]{3,}", re.sub(r"{\w+}", "", text)):
            assert re.search("[\u4e00-\u9fff]", message.string), text


def test_no_page_shows_a_bare_string():
    for place, name, call in calls():
        if re.fullmatch(r"st\.\w+", name) and call.args and isinstance(first := call.args[0], ast.Constant):
            assert not re.search("[A-Z][a-z]+", str(first.value)), place


def test_one_result_reads_in_both_languages():
    result = compare(random_table(0), "y", models=["ridge"])
    with speaking("zh"):
        assert "回测" in result.to_dict()["verdict"]
    assert "backtest" in result.to_dict()["verdict"]
