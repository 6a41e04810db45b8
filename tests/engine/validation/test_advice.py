"""One piece of advice, which the default forecast follows."""

from dataclasses import dataclass

import numpy as np
from samples import altered, table_of

from engine import Fit, Model, compare, speaking
from engine.text import msg

Y = 100 + np.random.default_rng(0).normal(0, 5, 24)
TABLE = table_of(y=Y)


@dataclass(frozen=True, kw_only=True, eq=False)
class Peeking(Fit):
    share: float

    def predict(self, rows):
        return 100 + self.share * (Y[rows.ticks - 2000] - 100)


def rival(share):
    """A model whose errors are `1 - share` of those of the true mean."""

    def fit(sample, settings, seed):
        return Peeking(fitted=sample.y, settings={}, share=share)

    return Model(id="rival", name=msg("{name}", name="Rival"), fit=fit, drivers="unused")


def advised(share, table=TABLE):
    return compare(table, "y", models=["recommended", rival(share)]).to_dict()


def test_a_leader_with_a_modest_lead_is_not_advised():
    result = advised(0.3)
    assert (result["leader"], result["advice"]["model"]) == ("rival", "recommended")
    assert result["advice"]["text"].startswith("Use Recommended: no rival clearly beat it in the backtest. Rival had")


def test_a_clear_winner_is_advised_and_makes_the_forecast():
    result = compare(altered(TABLE, [22, 23], "y", np.nan), "y", models=["recommended", rival(0.99)]).to_dict()
    assert result["advice"]["model"] == result["forecast"]["model"] == "rival"
    assert "clearly beat Recommended" in result["advice"]["text"]
    assert "(p " in result["verdict"]


def test_the_holdout_has_no_say():
    assert advised(0.99, altered(TABLE, slice(20, None), "y", 3.0))["advice"] == advised(0.99)["advice"]


def test_a_rival_must_win_on_every_target():
    result = compare(table_of(y=Y, other=Y[::-1]), ["y", "other"], [], models=["recommended", rival(0.99)])
    assert result.advice.model == "recommended"
    assert "on the others it has no such lead" in result.to_dict()["advice"]["text"]


def test_without_the_recommended_model_the_leader_is_advised():
    assert compare(TABLE, "y", models=[rival(0.3)]).advice.model == "rival"


def test_a_short_record_gets_advice_too_in_either_language():
    result = compare(table_of(y=Y[:6]), "y", models=["recommended"])
    assert "too short" in result.to_dict()["advice"]["text"]
    with speaking("zh"):
        assert result.to_dict()["advice"]["text"].startswith("建议采用推荐模型")
