from .auditing import audit as audit
from .engines.bit_blasting import bit_blast as bit_blast
from .engines.cadical import SatSolver as SatSolver
from .engines.cadical import refutation as refutation
from .engines.z3_solver import Z3Solver as Z3Solver
from .sieves.column import column_sieves as column_sieves
from .sieves.large_base import LargeBaseSieve as LargeBaseSieve
from .sieves.skeleton import skeleton_sieve as skeleton_sieve
