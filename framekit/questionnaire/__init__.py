"""From the words of a field to a draft questionnaire, and its comparison with gold mark-up."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
