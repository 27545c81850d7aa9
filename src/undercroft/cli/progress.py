"""A progress bar on standard error, where that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskProgressColumn, TimeRemainingColumn


@contextmanager
def progress_bar(doing: str, total: int | None = None) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes how much is done: out of the total, or with none, out of 1."""
    console = Console(stderr=True)
    if not console.is_terminal:  # In older releases of rich, even a disabled bar prints a blank line.
        yield lambda done: None
        return
    amount = MofNCompleteColumn() if total else TaskProgressColumn()
    columns = doing, BarColumn(complete_style="cyan"), amount, TimeRemainingColumn(), "[dim]Ctrl-C stops"
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(doing, total=total or 1)
        yield lambda done: bar.update(task, completed=done)
