"""Flexible multibody dynamics for wind turbines. docs/library.md is the manual."""

from ._library import BadInput, Error, NoConvergence, library as _library
from .commands import Modes, Results, Sweep, modes, run, sweep
from .model import Model
from .simulation import MOTION, Simulation

__version__ = _library.samara_version().decode()
__all__ = ["BadInput", "Error", "MOTION", "Model", "Modes", "NoConvergence", "Results", "Simulation", "Sweep", "modes",
           "run", "sweep"]
