"""Puts on the page the figures and tables that a study also offers to exports."""

from datasets.study import Exhibit
from engine.sheet import Sheet

from ..display import chart, sheet


def exhibit(*exhibits: Exhibit, rows: int = 12) -> None:
    for each in exhibits:
        if isinstance(each, Sheet):
            sheet(each, rows=rows)
        else:
            chart(each)
