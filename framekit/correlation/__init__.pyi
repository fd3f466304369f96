from .experiment import correlate as correlate
from .grid import Grid as Grid
from .grid import run_grid as run_grid
from .mapping import read_mapping as read_mapping
from .result import Correlation as Correlation
from .statistics import Agreement as Agreement
