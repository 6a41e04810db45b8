"""A fitted equation, written once and then printed as text, as LaTeX or as spreadsheet formulas."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Ints
from ..tables.table import Table
from ..text import Message, show

# A hundredth of the 0.01% that a reader is promised, which leaves room for rows beyond the table.
TOLERANCE = 1e-6
CHECKED_ROWS = 200
# Operators by how tightly they bind.
SUM, PRODUCT, POWER, ATOM = range(4)
STRENGTH = {ast.Add: SUM, ast.Sub: SUM, ast.Mult: PRODUCT, ast.Div: PRODUCT, ast.Pow: POWER}


@dataclass(frozen=True, eq=False)
class Equation:
    """`steps` are Python expressions by symbol, in order, and the last is `y`. None holds a user's text.

    They may use x1, x2, … for the `drivers`, earlier symbols, exp(a), clip(a, low, high) and, given an `origin`:
    - k, which is 1 at that tick and rises by 1 a period;
    - previous(Y), a symbol's value a period earlier, 0 before k = 1;
    - starting(a, b), which is a at k = 1 and b after;
    - cycle(a, b, …), which is a at k = 1, b at k = 2, and so on round.
    `meanings` define the symbols before `y`.
    """

    steps: Mapping[str, str]
    drivers: tuple[str, ...] = ()
    origin: int | None = None
    meanings: Mapping[str, Message] = field(default_factory=dict)
    digits: int = 10

    def __str__(self) -> str:
        return "\n".join(Notation(self).lines())

    @cached_property
    def trees(self) -> dict[str, ast.expr]:
        """The steps, with their numbers rounded to `digits`."""
        trees = {symbol: ast.parse(step, mode="eval").body for symbol, step in self.steps.items()}
        for node in (node for tree in trees.values() for node in ast.walk(tree)):
            if isinstance(node, ast.Constant) and isinstance(node.value, float):
                node.value = float(f"{node.value:.{self.digits}g}")
        return trees

    @cached_property
    def used(self) -> dict[str, str]:
        """The drivers that appear, by symbol."""
        names = {node.id for tree in self.trees.values() for node in ast.walk(tree) if isinstance(node, ast.Name)}
        return {
            symbol: name for symbol, name in zip(symbols(self.drivers), self.drivers, strict=True) if symbol in names
        }

    def rounded(self, table: Table) -> Self:
        """With the fewest digits that leave its values on the table's rows, and on as many after, as they are."""
        x = np.nan_to_num(table.columns(self.drivers)[:CHECKED_ROWS])
        x, k = np.vstack([x, x[::-1]]), np.arange(1, 2 * len(x) + 1)
        exact = replace(self, digits=17)._at(x, k)
        for digits in range(4, 15):
            shorter = replace(self, digits=digits)
            if np.allclose(shorter._at(x, k), exact, rtol=TOLERANCE, atol=0, equal_nan=True):
                break
        return shorter

    def _at(self, x: Floats, ks: Ints) -> Floats:
        python = _Python(self)
        code = {symbol: compile(python.written(tree), symbol, "eval") for symbol, tree in self.trees.items()}
        before, values = dict.fromkeys(code, np.float64(0)), np.empty(len(x))
        with np.errstate(all="ignore"):
            for at, k in enumerate(ks):
                row: dict[str, Any] = dict(
                    zip(symbols(self.drivers), x[at], strict=True), k=np.float64(k), before=before
                )
                for symbol, step in code.items():
                    row[symbol] = eval(step, {"np": np}, row)
                before, values[at] = row, row["y"]
        return values


class Notation:
    """Plain text. Other notations change the templates, and how names and numbers are spelt."""

    operators: Mapping[type, str] = {
        ast.Add: "{} + {}",
        ast.Sub: "{} − {}",
        ast.Mult: "{} × {}",
        ast.Div: "{} / {}",
        ast.Pow: "{}^{}",
    }
    negative, brackets, separator = "−{}", "({})", ", "
    functions: Mapping[str, str] = {
        "exp": "exp({0})",
        "clip": "min(max({0}, {1}), {2})",
        "previous": "{symbol}(k − 1)",
        "starting": "{0} if k = 1, else {1}",
        "cycle": "[{all}]",
    }

    def __init__(self, equation: Equation) -> None:
        self.equation = equation

    def lines(self) -> list[str]:
        return [f"{self.name(symbol)} = {self.written(tree)}" for symbol, tree in self.equation.trees.items()]

    def name(self, symbol: str) -> str:
        return show(self.equation.used[symbol]) if symbol in self.equation.used else symbol

    def number(self, value: float) -> str:
        return repr(value).removesuffix(".0")

    def written(self, node: ast.expr, least: int = SUM) -> str:
        """In brackets if it binds less tightly than `least`."""
        text, strength = self._bare(node)
        return self.brackets.format(text) if strength < least else text

    def earlier(self, symbol: str) -> str:
        """How `previous` refers to a symbol."""
        return self.name(symbol)

    def _bare(self, node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Name(id=symbol):
                return self.name(symbol), ATOM
            case ast.Constant(value=int() | float() as value):
                return self.number(value), ATOM
            case ast.UnaryOp(operand=operand):
                return self.negative.format(self.written(operand, ATOM)), PRODUCT
            case ast.Call(func=ast.Name(id=function), args=arguments):
                parts = [self.written(argument) for argument in arguments]
                symbol = self.earlier(ast.unparse(arguments[0])) if function == "previous" else ""
                fields = {"symbol": symbol, "all": self.separator.join(parts), "count": len(parts), "k": self.name("k")}
                return self.functions[function].format(*parts, **fields), ATOM
            case ast.BinOp(left=left, op=operator, right=right):
                strength = STRENGTH[type(operator)]
                sides = self.written(left, strength + (strength == POWER)), self.written(right, strength + 1)
                return self.operators[type(operator)].format(*sides), strength
        raise ValueError(ast.unparse(node))


class _Python(Notation):
    operators = {ast.Add: "{} + {}", ast.Sub: "{} - {}", ast.Mult: "{} * {}", ast.Div: "{} / {}", ast.Pow: "{} ** {}"}
    negative = "-{}"
    functions = {
        "exp": "np.exp({0})",
        "clip": "min(max({0}, {1}), {2})",
        "previous": "before['{symbol}']",
        "starting": "({0} if k == 1 else {1})",
        "cycle": "[{all}][int(k - 1) % {count}]",
    }

    def name(self, symbol: str) -> str:
        return symbol


def symbols(drivers: Sequence[str]) -> list[str]:
    return [f"x{number}" for number in range(1, len(drivers) + 1)]


def weighted_sum(coefficients: Iterable[float], terms: Iterable[str], constant: float = 0.0) -> str:
    """The expression `constant + c1 * term1 - c2 * term2 …`, without what is zero."""
    pairs = [(constant, ""), *((value, f" * {term}") for value, term in zip(coefficients, terms, strict=True))]
    text = " ".join(f"{'-' if value < 0 else '+'} {abs(float(value))!r}{term}" for value, term in pairs if value)
    return text.removeprefix("+ ") or "0"
