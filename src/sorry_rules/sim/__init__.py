"""Millions of playouts, compiled with numba (extra `sim`)."""

from sorry_rules.extras import needs_extra

with needs_extra("sim"):
    from sorry_rules.sim.simulation import Simulation, simulate

__all__ = ["Simulation", "simulate"]
