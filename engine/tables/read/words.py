"""The words by which tables name their parts, in Chinese and the larger European languages."""

import re


def _name(words: str) -> re.Pattern[str]:
    """Matches a whole heading: one of `words`, perhaps with its translation or a remark in brackets."""
    one = rf"(?:{words})"
    return re.compile(rf"{one}(?:[ /_]*{one})?\.?(?: ?[(（\[].*[)）\]])?$", re.IGNORECASE)


_YEAR = (
    r"(?:(?:water|fiscal|financial|calendar|hydrological|crop|ref)[ _]?)?(?:years?|yr)(?:_nu)?|wy|fy|yyyy"
    r"|年 *份?|年 *度|水文年|jahre?|ann[ée]es?|a[ñn]o|anno|jaar|rok|år|vuosi|év|yıl|год"
)
YEAR = _name(_YEAR)
QUARTER = _name(r"quarter|qtr|q|季 *度?|quartal|trimestre")
MONTH = _name(r"month(?:_nu)?|mon?|月 *份?|月度|monat|mois|mes|mese|maand")
DAY = _name(r"day(?:_nu)?|dy|dd|日|tag|jour|d[ií]a|giorno")
_DATE = r"dates?|date_?time|timestamp|ds|time|time[ _]period|p[ée]riode?|日 *期|时 *间|时期|年月|datum|fecha|zeit"
CALENDAR = _name(rf"{_YEAR}|{_DATE}")
TIME = re.compile("|".join(name.pattern for name in (CALENDAR, QUARTER, MONTH, DAY, _name("t|week"))), re.IGNORECASE)

_COUNTER = r"序 *号|行号|#|№|(?-i:No|no)|nr|n°|lfd\.? ?nr|s/n|rownames|unnamed: 0"
SURE_COUNTER = _name(_COUNTER)
# These may name a measurement too: NO is a gas, and "obs" is often what was observed.
COUNTER = _name(rf"{_COUNTER}|编 *号|no|id|index|row|obs|column 1")
PLACE = re.compile(r"country|region|geo|province|state|area|station|site|地区|省|市|站", re.IGNORECASE)
UNIT_HEADING = _name(r"units?|单 *位|einheit|unité")

_STATISTIC = (
    r"totals?|totale|sum|mean|average|avg|median|min|max|minimum|maximum|std|stdev|sd|count|change|growth"
    r"|summe|gesamt|insgesamt|mittel|mittelwert|durchschnitt|moyenne|somme|media|promedio"
)
_QUALIFIER = r"grand|sub|annual|overall|long-term|period|all|years?|values?|rate|dev|of|for|over|the"
# A statistic, with no other word that would make it a name such as Max Bridge.
SUMMARY = re.compile(
    rf"(?:(?:{_QUALIFIER})[ -]?)*(?:{_STATISTIC})(?: (?:{_QUALIFIER}|{_STATISTIC}))*\b(?! ?[^\W\d])"
    r"|.{0,16}(?:[合总小共累] *计|总和|平 *均|均 *值|最[大小高低]|标准差|增长|增速|时期)",
    re.IGNORECASE,
)
# The name of a group that stands for all the others.
WHOLE = _name(
    rf"(?:(?:{_QUALIFIER}|national|state|provincial)[ -]?)*(?:totals?|totale|sum|mean|average|summe|gesamt|insgesamt)"
    r"(?:,? (?:of )?all \w+)?|all(?: \w+s)?|overall|world|national|nationwide|statewide"
    r"|.{0,16}(?:[合总小共] *计|总和|平 *均)|全 *(?:国|省|市|区|县|州|球|部|流域|自治区)"
)
SPAN = re.compile(r"\d{4}年? ?[-~至] ?\d{4}(?!\d)")

_MEASURE = (
    r"[kcmμµ]?m[23²³]?|[kmμµ]?g|[kmg]?t|[kmgt]?wh?|[km]?j|k?ha|m?l|s|h|d|a|yr|year|day|°[cf]?|℃|%|‰|ppm|cfs|ft3?|hm[2²]"
    r"|usd|eur|cny|rmb|yuan|[$€£¥]|persons?|people|head|tons?|tonnes?|percent|thousands?|millions?|billions?|bn|mio"
    r"|anzahl|deg ?[cf]|days|hours"
    r"|[十百千万亿]*(?:[元人吨亩个件户台头天米度年]|公顷|公里|公斤|千克|千瓦时?|[立平]方公?[米里]|毫米|美元|秒)|[万亿]"
)
# The last form is the row of widths and types in a USGS file: 5s, 15s, 10d, 14n.
UNIT = re.compile(
    rf"[(（\[].*[)）\]]|(?:units?|单位)[:：]?.*|(?:[\d^e⁰-⁹ ,.×万亿]*+(?:{_MEASURE})[ /·.]?){{1,4}}|-+|\d+[sdn]",
    re.IGNORECASE,
)

MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january januar jän janv janvier ene enero 一月",
            "feb february februar févr février febrero 二月",
            "mar march mär märz mrz mars marzo 三月",
            "apr april avr avril abr abril 四月",
            "may mai mayo 五月",
            "jun june juni juin junio 六月",
            "jul july juli juil juillet julio 七月",
            "aug august août ago agosto 八月",
            "sep sept september septembre septiembre 九月",
            "oct october okt oktober octobre octubre 十月",
            "nov november novembre noviembre 十一月",
            "dec december dez dezember déc décembre dic diciembre 十二月",
        ),
        start=1,
    )
    for name in names.split()
}
