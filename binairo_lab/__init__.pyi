from .api.drawing import svg as svg
from .api.engine import count as count
from .api.engine import generate as generate
from .api.engine import grade as grade
from .api.engine import prove as prove
from .api.engine import solutions as solutions
from .api.engine import trace as trace
from .api.game import history as history
from .api.game import play as play
from .api.game import plot_times as plot_times
from .api.reading import convert as convert
from .api.reading import parse as parse
from .api.reading import read as read
from .core.errors import InputError as InputError
from .core.grid import Grid as Grid
from .prover.proof import Proof as Proof
from .solver.grading import Grade as Grade
from .solver.steps import Step as Step
from .solver.tracing import Trace as Trace

__version__: str
