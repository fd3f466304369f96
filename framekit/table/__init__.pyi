from .formal import from_concepts as from_concepts
from .formal import to_concepts as to_concepts
from .formats import read_table as read_table
from .formats import read_tables as read_tables
from .formats import write_table as write_table
