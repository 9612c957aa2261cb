"""matplotlib's backend. It draws with Agg, and shows the pictures under the cell."""

from __future__ import annotations

from typing import Any

from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg

from . import display


class FigureCanvas(FigureCanvasAgg):  # type: ignore[misc, unused-ignore]
    "A class of its own tells our figures from those of a backend that the cell has chosen."


def show(*, block: Any = None, skip: Any = ()) -> None:
    "Shows the open figures but those in skip, and closes them."
    managers = [manager for manager in Gcf.get_all_fig_managers() if isinstance(manager.canvas, FigureCanvas)]
    try:
        for manager in managers:
            figure = manager.canvas.figure
            if figure not in skip and len(figure.get_children()) > 1:  # the first is its background
                display.show(figure)
    finally:
        for manager in managers:
            Gcf.destroy(manager)
