"""How a stage tells whoever is watching how far it has come."""

from typing import Protocol


class Progress(Protocol):
    """Where a stage reports to."""

    def step(self, stage: str, done: int, total: int) -> None:
        """Report that `done` of `total` pages are read. The total may still grow."""

    def note(self, text: str) -> None:
        """Tell the user something that they should know."""
