import numpy as np
import pytest
import statsmodels.api as sm
from regressions import collinear_sample
from samples import sample_of
from statsmodels.stats.outliers_influence import variance_inflation_factor

from engine.errors import CannotFit
from engine.models.fitting import train
from engine.models.linear.ols import OLS


def test_statistics_agree_with_statsmodels():
    sample = collinear_sample(20, 4)
    fit, design = train(OLS, sample).fit, sm.add_constant(sample.x)
    expected = sm.OLS(sample.y, design).fit()
    assert [fit.intercept, *fit.coefficients] == pytest.approx(expected.params)
    assert fit.fitted == pytest.approx(expected.fittedvalues)
    assert fit.t == pytest.approx(expected.tvalues[1:])
    assert fit.p_values == pytest.approx(expected.pvalues[1:])
    assert [fit.f, fit.f_p_value, fit.r_squared] == pytest.approx(
        [expected.fvalue, expected.f_pvalue, expected.rsquared]
    )
    assert fit.vif == pytest.approx([variance_inflation_factor(design, j) for j in range(1, 5)])
    assert {str(name): value for name, value in fit.details()["regression"].rows}["Adjusted R²"] == pytest.approx(
        expected.rsquared_adj
    )


def test_twin_drivers_share_their_effect_and_change_nothing_else():
    sample = collinear_sample(12, 3)
    plain = train(OLS, sample).fit
    twins = train(OLS, sample_of(sample.y, np.column_stack([sample.x, 7 + 1000 * sample.x[:, 0]]))).fit
    assert twins.fitted == pytest.approx(plain.fitted)
    assert twins.plane.standardised[[0, 3]] == pytest.approx(plain.plane.standardised[0] / 2)
    assert twins.f == pytest.approx(plain.f)
    assert twins.t[1:3] == pytest.approx(plain.t[1:])
    assert np.isnan(twins.t[[0, 3]]).all()
    assert "x1, x4 are exactly collinear" in str(twins.summary())


def test_too_few_rows_are_refused_with_the_number_needed():
    with pytest.raises(CannotFit) as refusal:
        train(OLS, collinear_sample(7, 6))
    assert str(refusal.value.reason) == "With 6 drivers it needs 8 training rows, and has 7."


def test_an_exact_plane_gives_its_equation():
    x = np.array([[1, 5], [2, 3], [3, 8], [4, 1], [5, 2]])
    fit = train(OLS, sample_of(10 + 2 * x[:, 0] - 0.5 * x[:, 1], x, names=("rain", "price"))).fit
    assert str(fit.equation()) == "y = 10 + 2 × rain − 0.5 × price"
    assert fit.f_p_value < 1e-12
