"""The registry. A new method is one file and one line here."""

from ..errors import InputError
from ..text import msg
from .base import Model
from .baselines import DRIFT, LAST, MEAN, SEASONAL
from .combination import COMBINATION
from .grey.dgm import DGM
from .grey.fgm import FGM
from .grey.gm1n import GM1N
from .grey.gm1n_ridge import GM1N_RIDGE
from .grey.gm11 import GM11
from .grey.verhulst import VERHULST
from .linear.ols import OLS
from .linear.pls import PLS
from .linear.pls_backward import PLS_BACKWARD
from .linear.ridge import RIDGE
from .lssvm.lssvm import LSSVM, LSSVM_PEAK
from .network.bp import BP
from .network.pso_bp import PSO_BP
from .pursuit.ppr_poly import PPR_POLY
from .pursuit.ppr_smart import PPR_SMART
from .quota import QUOTA
from .rivals.arima import ARIMA
from .rivals.ets import ETS
from .rivals.regressors import FOREST, PCR, SVR
from .rivals.subsets import SUBSETS
from .rivals.theta import THETA
from .structural.recommended import RECOMMENDED
from .structural.structural import STRUCTURAL

MODELS: dict[str, Model] = {
    model.id: model
    for model in (
        LAST,
        MEAN,
        DRIFT,
        SEASONAL,
        OLS,
        RIDGE,
        PLS,
        PLS_BACKWARD,
        BP,
        PSO_BP,
        GM11,
        GM1N,
        GM1N_RIDGE,
        PPR_SMART,
        PPR_POLY,
        LSSVM,
        LSSVM_PEAK,
        QUOTA,
        STRUCTURAL,
        RECOMMENDED,
        ETS,
        THETA,
        ARIMA,
        SVR,
        FOREST,
        PCR,
        SUBSETS,
        DGM,
        FGM,
        VERHULST,
        COMBINATION,
    )
}


def find_model(name: str) -> Model:
    if name not in MODELS:
        raise InputError(
            msg("There is no model named {name}. The models are: {names}.", name=name, names=tuple(MODELS))
        )
    return MODELS[name]
