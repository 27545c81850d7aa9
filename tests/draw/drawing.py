"""A map as a page puts it together."""

from undercroft.draw.figures import figures
from undercroft.draw.maps import ink


def whole_map(view):
    return [*ink(view), *(shape for _, shapes in figures(view) for shape in shapes)]
