"""Results that a notebook shows as tables and pictures."""


class Displayed:
    """A result with a view in :mod:`framekit.render.notebook`, which is loaded only when a notebook asks."""

    def _repr_html_(self) -> str:
        from framekit.render.notebook import as_html

        return as_html(self)
