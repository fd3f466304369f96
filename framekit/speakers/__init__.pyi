from .answers import add_answers as add_answers
from .answers import read_answers as read_answers
from .export import write_interview as write_interview
from .gaps import Gap as Gap
from .gaps import rank_gaps as rank_gaps
from .gaps import read_gaps as read_gaps
from .interview import Interview as Interview
from .interview import plan_interview as plan_interview
