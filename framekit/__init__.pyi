from .errors import FramekitError as FramekitError
