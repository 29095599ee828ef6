"""A progress bar for copying rows."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Never

from tqdm import tqdm

from bot.store.transfer import Progress


@contextmanager
def copy_progress_bar() -> Iterator[Progress]:
    """Yield a callback that advances a progress bar, which appears at the first call."""
    bar: tqdm[Never] | None = None  # made at the first row, so that a refusal stands alone

    def advance(rows: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            bar = stack.enter_context(tqdm(total=total, desc="Copying", unit=" rows"))
        bar.update(rows)

    with ExitStack() as stack:
        yield advance
