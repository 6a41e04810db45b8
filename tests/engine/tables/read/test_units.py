"""Units in a row or a column of their own."""

import pytest

from engine import compare, read_table, update

HEAD = "年份,常住人口,用水量,,\n,,农业,生活,合计\n年,（万人）,（亿m³）,（亿m³）,（亿m³）\n"
ROWS = [f"{2010 + i},{1000 + 7 * i},{50 - i % 3},{7.3 + i % 4 / 10},{57.3 - i % 3 + i % 4 / 10}\n" for i in range(14)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("year,a,b,c (mm)\nyr,[kt],-,mm\n2001,1,2,5\n2002,3,5,4\n2003,2,9,7\n", ("a (kt)", "b", "c (mm)")),
        ("指标,单位,2001年,2002年,2003年\n人口,万人,1,2,4\n比值,,3,1,2\n", ("人口（万人）", "比值")),
    ],
)
def test_they_join_the_names_when_asked(text, names):
    table = read_table(text.encode(), units=True)
    assert table.names == names
    assert table.time.labels == ("2001", "2002", "2003")
    assert "left out" not in " ".join(map(str, table.notes))


def test_they_give_a_plan_its_quotas_and_last_into_next_year(tmp_path):
    table = read_table("".join([HEAD, *ROWS[:-1]]).encode(), units=True)
    result = compare(table, sectors=True, models=["drift"], until=2030)
    homes = result.to_dict()["plan"]["sectors"]["用水量 生活（亿m³）"]
    assert homes["unit"] == "litres a head a day"
    assert homes["base"]["quota"] == pytest.approx(7.3e11 / 1084e4 / 365)
    result.export(tmp_path / "plan.fewcast")
    assert update(tmp_path / "plan.fewcast", "".join([HEAD, *ROWS]).encode()).track_record[0]["time"] == "2023"
