from .draft import draft_questionnaire as draft_questionnaire
from .evaluation import evaluate as evaluate
from .formats import read_questionnaire as read_questionnaire
from .formats import write_questionnaire as write_questionnaire
from .regrouping import regroup as regroup
from .types import Item as Item
from .types import Questionnaire as Questionnaire
