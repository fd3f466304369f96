from .distinctions import review_frames as review_frames
from .implications import find_implications as find_implications
from .lattice import Lattice as Lattice
from .lattice import build_lattice as build_lattice
from .systems import find_systems as find_systems
from .views import select_view as select_view
