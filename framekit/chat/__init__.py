"""A chat model as an informant: a folder of prompts and replies, answered by hand or by a server."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
