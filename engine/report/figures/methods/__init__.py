"""Each method's own figures, for the pages and the report alike."""

from functools import singledispatch

import plotly.graph_objects as go

from ....models.base import Fit
from ....models.grey.common import GreyFit
from ....models.grey.gm1n_ridge import PenalisedGm1n
from ....models.linear.ols import Regression
from ....models.linear.pls import Pls
from ....models.linear.ridge import Ridge
from ....models.lssvm.lssvm import LsSvm
from ....models.network.bp import Network
from ....models.pursuit.common import Pursuit
from ....models.rivals.regressors import Forest
from ....validation.results import Results
from .grey import grey_figures, penalised_figures
from .lssvm import lssvm_figures
from .network import network_figures
from .pls import pls_figures
from .pursuit import pursuit_figures
from .regression import ols_figures, ridge_figures
from .rivals import forest_figures


@singledispatch
def _figures(fit: Fit) -> list[go.Figure]:
    return []


_figures.register(Regression, ols_figures)
_figures.register(Ridge, ridge_figures)
_figures.register(Pls, pls_figures)
_figures.register(Pursuit, pursuit_figures)
_figures.register(LsSvm, lssvm_figures)
_figures.register(Network, network_figures)
_figures.register(GreyFit, grey_figures)
_figures.register(PenalisedGm1n, penalised_figures)
_figures.register(Forest, forest_figures)


def model_figures(results: Results, model: str) -> list[go.Figure]:
    return _figures(results.runs[model].fit)
