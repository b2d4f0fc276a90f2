"""Millions of playouts, compiled with numba (extra `sim`)."""

from sorry_rules.extras import needs_extra
from sorry_rules.shares import Share

with needs_extra("sim"):
    from sorry_rules.sim.simulation import Simulation, simulate

__all__ = ["Share", "Simulation", "simulate"]
