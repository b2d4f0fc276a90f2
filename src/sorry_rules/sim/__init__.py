"""A simulator that plays millions of games, compiled with numba. Needs the extra `sim`.

`simulation.py` has `simulate`, which divides the games into jobs. The compiled code works on one
flat array, laid out by `memory.py`: `moves.py` lists and plays moves, `evaluator.py` runs the
learned bot's network, and `playouts.py` plays whole games. `compiled.py` has the numba decorators,
and `training.py` trains the network.
"""

from sorry_rules.extras import needs_extra

with needs_extra("sim"):
    from sorry_rules.sim.simulation import Simulation, simulate

__all__ = ["Simulation", "simulate"]
