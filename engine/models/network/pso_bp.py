"""PSO-BP, from the Shaying River paper: a particle swarm finds the weights that back-propagation starts from."""

from dataclasses import replace

from ...numerics.swarm import fly
from ...text import msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Number, Settings
from .bp import BP, SOURCE, WEIGHT_RANGE, Training

PARTICLES, ITERATIONS = 30, 50


def fit_pso_bp(sample: Sample, settings: Settings, seed: int) -> Fit:
    particles, iterations = int(settings["particles"] or PARTICLES), int(settings["iterations"] or ITERATIONS)
    training = Training(sample, settings, seed, swarm_passes=particles * iterations)
    flight = fly(training.losses, len(training.random_start), WEIGHT_RANGE, particles, iterations, training.rng)
    network = training.finish(flight.best)
    in_force = {**network.settings, "particles": particles, "iterations": iterations}
    return replace(network, settings=in_force, swarm_curve=flight.curve)


PSO_BP = Model(
    id="pso_bp",
    name=msg("PSO-BP network"),
    fit=fit_pso_bp,
    settings=(
        *BP.settings,
        Number(
            "particles",
            msg("Particles"),
            msg("The size of the swarm. Automatic uses 30."),
            low=2,
            high=200,
            expert=True,
        ),
        Number(
            "iterations",
            msg("Iterations of the swarm"),
            msg("How many times the particles move. Automatic uses 50."),
            low=1,
            high=1000,
            expert=True,
        ),
    ),
    about=About(
        idea=msg("A swarm of candidate networks searches widely, and back-propagation refines the best of them."),
        equations=(
            BP.about.equations[0],
            r"u \leftarrow 0.7298 \, u + 1.49618 \bigl[ r_1 (\theta_{\text{own best}} - \theta) "
            r"+ r_2 (\theta_{\text{best}} - \theta) \bigr], \qquad \theta \leftarrow \theta + u",
        ),
        use=msg("Where a BP network suits, but its result depends too much on the starting weights."),
        fails=msg("Where a BP network does: a better start lowers the training error, not always the forecast's."),
        source=SOURCE,
        departs=msg(
            "The paper gives no settings for its swarm, so ours is a reconstruction with the usual constriction "
            "values. The network departs from the paper as the BP network does. The swarm's positions are clamped to "
            "between −1 and 1, and each move to a fifth of that range."
        ),
    ),
)
