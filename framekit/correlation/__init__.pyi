from .experiment import correlate as correlate
from .grid import Grid as Grid
from .grid import run_grid as run_grid
from .likeness import frame_likeness as frame_likeness
from .mapping import read_mapping as read_mapping
from .result import Correlation as Correlation
from .statistics import Agreement as Agreement
