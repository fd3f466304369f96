import framekit.filling

from .formats import read_corrections as read_corrections
from .formats import read_translation as read_translation
from .formats import write_translation as write_translation
from .sources.base import Sense as Sense
from .sources.base import Source as Source
from .sources.dictionaries import open_dictionaries as open_dictionaries
from .sources.dictionaries import open_dictionary as open_dictionary
from .sources.online import LibreTranslate as LibreTranslate
from .sources.online import Yandex as Yandex
from .sources.parallel import ParallelCorpus as ParallelCorpus
from .translating import translate as translate
from .types import Choice as Choice
from .types import Translation as Translation

fill = framekit.filling.fill
