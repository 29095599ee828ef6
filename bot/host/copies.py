"""faarkle backup and faarkle copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Never

from tqdm import tqdm

from bot.store import opening
from bot.store.transfer import Progress


@contextmanager
def _progress() -> Iterator[Progress]:
    bars: list[tqdm[Never]] = []  # made at the first row, so that a refusal stands alone

    def advance(rows: int, total: int) -> None:
        bars[:] = bars or [tqdm(total=total, desc="Copying", unit=" rows")]
        bars[0].update(rows)

    try:
        yield advance
    finally:
        for bar in bars:
            bar.close()


async def backup(address: str, path: Path) -> None:
    async with opening.connected(address, create=False) as database:
        with _progress() as progress:
            rows = await opening.backup(database, path, progress=progress)
    print(f"Backed up {rows:,} rows to {path}, and verified them.")


async def copy(source: str, destination: str) -> None:
    async with opening.connected(source, create=False) as old, opening.connected(destination) as new:
        with _progress() as progress:
            rows = await opening.duplicate(old, new, progress=progress)
    print(f"Copied {rows:,} rows, and verified them.")
