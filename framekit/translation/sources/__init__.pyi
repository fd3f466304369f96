from .base import Direction as Direction
from .base import Sense as Sense
from .base import Source as Source
from .dictionaries import open_dictionaries as open_dictionaries
from .dictionaries import open_dictionary as open_dictionary
from .online import LibreTranslate as LibreTranslate
from .online import Yandex as Yandex
from .parallel import ParallelCorpus as ParallelCorpus
