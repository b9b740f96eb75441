"""Flexible multibody dynamics for wind turbines. docs/library.md is the manual."""

from ._library import BadInput, Error, FailedCases, NoConvergence, library as _library
from .commands import Modes, Results, Sweep, check, curve, modes, report, run, sweep
from .model import Model
from .simulation import MOTION, Simulation

__version__ = _library.samara_version().decode()
__all__ = ["BadInput", "Error", "FailedCases", "MOTION", "Model", "Modes", "NoConvergence", "Results", "Simulation",
           "Sweep", "check", "curve", "modes", "report", "run", "sweep"]
