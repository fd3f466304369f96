"""Translating a questionnaire."""

from importlib import import_module

import lazy_loader

_own, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    # Programs import fill from here too.
    return import_module("framekit.filling").fill if name == "fill" else _own(name)
