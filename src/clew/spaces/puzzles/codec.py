"""Between tuples of tiles, which users see, and the strings in which boards are kept."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.search.arrays import Numbers
from clew.spaces.puzzles import boards
from clew.spaces.puzzles.boards import read_board, tiles_of
from clew.spaces.puzzles.frame import Frame
from clew.spaces.states.codec import StateCodec

LONGEST_SPELLED = 25  # cells


class PuzzleCodec(StateCodec):
    """The boards of one frame that one query has met."""

    kind = "puzzle"

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame

    def tiles(self, tiles: Any, role: str) -> tuple[int, ...]:
        """Return a board in any form as a node."""
        return tiles_of(self.state_of(tiles, role))

    def state_of(self, node: Any, role: str) -> str:
        return read_board(node, role, self.frame)[0]

    def of_states(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return lambda board: function(tiles_of(board))

    def node_at(self, number: int) -> tuple[int, ...]:
        return tiles_of(self.states[number])

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return list(map(tiles_of, super().nodes_at(numbers)))

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        return np.array(self.nodes_at(numbers)).reshape(len(numbers), *self.frame)

    def __contains__(self, node: Any) -> bool:
        try:
            self.state_of(node, "board")
        except BadInput:
            return False
        return True

    def parse(self, text: str) -> tuple[int, ...]:
        return self.tiles(text, "board")

    def format(self, node: Any) -> str:
        whole = boards.format(self.tiles(node, "board"), self.frame)
        return f"[{whole if self.frame.cells <= LONGEST_SPELLED else whole[:40].rpartition(' ')[0] + ' ...'}]"

    def to_json(self, node: Any) -> list[int]:
        return list(node)
