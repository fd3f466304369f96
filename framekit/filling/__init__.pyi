from .asking import fill as fill
from .asking import inquiry_of as inquiry_of
from .corpus import CorpusJudge as CorpusJudge
from .count_lists import CountList as CountList
