"""Tuning the garbage collector, which would otherwise take a sixth of each click."""

import gc

YOUNG_OBJECTS = 50_000  # between collections; at Python's own figure, most of a click's objects are still in use


def tune_collector() -> None:
    """Call this once start-up is over. What exists by then lasts until the end, so no collection need look at it."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
