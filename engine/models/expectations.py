"""What is expected of a column before the record is read: guessed from its name, or stated by the user."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from ..arrays import Floats

Effect = float | Literal["raises", "lowers", "unknown"]
Kind = Literal["people", "area", "money", "price", "weather", "ratio", "other"]

_LAG = re.compile(r"\(t-\d+\)$")
_LOG = re.compile(r"ln\((.*)\)")
_MONEY = (
    r"\b(gdp|gnp|gni|grp|gva|gsp|va|value added|income|revenue|sales|spend\w*|expenditures?|investments?|assets"
    r"|output value|yuan|rmb|cny|usd|dollars?|eur|euros?|gbp|bip|pib)\b"
    r"|生产总值|增加值|产值|收入|支出|投资|零售|资产|经费|[万亿]元|美元|[$€£¥]"
)
_PER_HEAD = r"\bper (capita|head|person)\b|人均"
_PERCENT = r"%|\b(pct|percent\w*|per cent)\b|百分"
_SHARE = (
    rf"{_PERCENT}|\b(share|proportion|fraction|coverage|urbani[sz]ation)\b"
    r"|\b(treatment|literacy|\w*employment|recycling|reuse|penetration|compliance|utili[sz]ation|leakage|access) rate"
    r"|\baccess to\b|\belectrification\b|(?<![功频速汇斜产])率|比重|比例|占比|利用系数"
)
_CHANGE = r"\b(growth|change|increase|index|inflation|of normal)\b|增长|增速|增幅|变化|指数|距平"
_INTENSITY = (
    r"/ ((km|ha|hm|mu|person|capita|head)\b|亩|公顷|人)|模数"
    r"|\b(per (?!year|annum|month|day|second)|(intensity|efficiency|density|quota|coefficient|concentration|conc)\b)"
    r"|[人亩户]均|单位(面积|产| gdp)|单产|万元.*[水耗]|定额|强度|密度|系数|浓度|含沙量"
)
# The first that matches wins, so that "GDP at 2010 prices" is money, and "population growth" no number of people.
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("ratio", rf"{_SHARE}|\b(rates?|ratios?|growth)\b|增速|增幅"),
    (
        "weather",
        r"\b(rain\w*|precip\w*|snow\w*|temp|temperature|evapo\w*|humidity|sunshine|wind speed|drought|degree days"
        r"|water resources|swe|niederschlag|lluvia|pluie|temperatur)\b"
        r"|降[水雨雪]|雨量|积雪|温度|气温|蒸发|湿度|日照|风速|干旱|水资源(总)?量",
    ),
    ("price", r"(?<!constant )(?<!current )(?<!\d )\b(prices?|tariffs?|cpi)\b|(?<![变比现年])价(?!值)"),
    ("money", rf"^(?=.*({_PER_HEAD})).*({_MONEY})"),
    ("ratio", _INTENSITY),
    ("other", r"\b[kmgt] ?wh\b"),
    ("money", rf"{_MONEY}|^(industry|services|manufacturing|第[一二三]产业)$"),
    (
        "people",
        r"\b(pop|population|people|persons|residents|inhabitants|households|customers|employment|employees|workers"
        r"|tourists|visitors|researchers|connections|einwohner|bevölkerung|habitants)\b"
        r"|人口|人数|户数|万人|就业|从业|游客",
    ),
    ("area", r"\b(areas?|irrigated|sown|cropland|farmland|acreage|acres|hectares|k?ha)\b|面积|耕地|公顷|万亩"),
)
_NATURAL = r"\b(runoff|streamflow|inflow|sediment|water level)\b|径流|来水|水位|沙量|泥沙"
# A sector's use follows people or land, or neither, as in the quota method.
_SECTORS: tuple[tuple[str, tuple[Kind, ...]], ...] = (
    (r"\b(agri\w*|irr\w*|farm\w*|grain|crops?)\b|农[业田]|灌溉|粮食", ("people",)),
    (r"\b(industr\w*|manufactur\w*)\b|工业", ("people", "area")),
    (r"\b(domestic|residential|household|municipal|electricity|energy)\b|生活|居民|用电", ("area",)),
)
_GUESSES: dict[Kind, Effect] = {"people": "raises", "area": "raises", "money": "raises", "price": "lowers"}


@dataclass(frozen=True)
class Expectation:
    """A driver's `effect` is a direction or an elasticity. It is a guess from the driver's `kind`, unless `stated`.

    A driver that belongs to another sector, as land does for domestic use, is not `direct`.
    """

    effect: Effect = "unknown"
    kind: Kind = "other"
    stated: bool = False
    direct: bool = True


def expectations(
    drivers: Iterable[str], target: str, stated: Mapping[str, Effect] | None = None
) -> dict[str, Expectation]:
    """By driver. What is `stated` of a column also holds for its logarithm and its lags."""
    found = {}
    for name in drivers:
        effect = next((stated[key] for key in (name, source(name)) if stated and key in stated), None)
        if effect is None:
            found[name] = Expectation(guess(name, target), kind_of(name), direct=_direct(name, target))
        else:
            found[name] = Expectation(effect, kind_of(name), stated=True)
    return found


@lru_cache(maxsize=1024)
def guess(driver: str, target: str) -> Effect:
    """More people, land or money mean more of an amount. They say nothing of a ratio, a price, weather or a river."""
    kind = kind_of(driver)
    if kind_of(target) in ("ratio", "price", "weather") or re.search(_NATURAL, words_of(target)):
        return "unknown"
    return "unknown" if kind == "area" and not _direct(driver, target) else _GUESSES.get(kind, "unknown")


@lru_cache(maxsize=1024)
def kind_of(name: str) -> Kind:
    """From the words of a column's name, in English or Chinese. A logarithm or a lag is of its column's kind."""
    words = words_of(source(name))
    return next((kind for kind, pattern in _KINDS if re.search(pattern, words)), "other")


def possible(name: str, seen: Floats, stated: tuple[float | None, float | None] = (None, None)) -> tuple[float, float]:
    """The lowest and highest values of a column, for `np.clip`. What isn't `stated` is implied, or infinite.

    What was never negative stays so, unless it is a logarithm, and a share stays within its whole.
    """
    signed = np.fmin.reduce(seen, axis=None) < 0 or is_logarithm(name)
    low, high = (-np.inf, np.inf) if signed else (0.0, whole_of(name, float(np.fmax.reduce(seen, axis=None))))
    return low if stated[0] is None else stated[0], high if stated[1] is None else stated[1]


def whole_of(name: str, largest: float) -> float:
    """100 or 1 for a column that is named like a share and whose `largest` value fits one; otherwise infinity."""
    if largest > 100 or not _is_share(name):
        return np.inf
    return 100.0 if largest > 1 or re.search(_PERCENT, words_of(name)) else 1.0


def source(name: str) -> str:
    """The column that a logarithm or a lag is made from."""
    name = _LAG.sub("", name)
    return match[1] if (match := _LOG.fullmatch(name)) else name


@lru_cache(maxsize=1024)
def is_logarithm(name: str) -> bool:
    return bool(_LOG.fullmatch(_LAG.sub("", name)))


def words_of(name: str) -> str:
    """`statePop_1e4yuan` becomes `state pop 1 e 4 yuan`, and Latin words are set apart from Chinese ones."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.replace("％", "%")).lower()
    return " ".join(re.findall(r"[a-zß-öø-ÿ]+|\d+|[%$€£¥/]|[^\W\da-zß-öø-ÿ_]+", parted))


@lru_cache(maxsize=1024)
def _is_share(name: str) -> bool:
    words = words_of(name)
    return not is_logarithm(name) and bool(re.search(_SHARE, words)) and not re.search(_CHANGE, words)


@lru_cache(maxsize=1024)
def _direct(driver: str, target: str) -> bool:
    """A target that names several sectors follows what any of them does."""
    apart = [kinds for pattern, kinds in _SECTORS if re.search(pattern, words_of(target))]
    return not apart or any(kind_of(driver) not in kinds for kinds in apart)
