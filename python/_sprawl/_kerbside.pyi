from collections.abc import Sequence

from _sprawl._game import Game

type _Triple = tuple[float, float, float]

def pedestrians_near(
    game: Game, point: Sequence[float], radius: float, /
) -> list[tuple[int, _Triple]]: ...
def population_drawn(game: Game, /) -> dict[int, tuple[_Triple, float, bool]]: ...
def berths_near(
    game: Game, point: Sequence[float], radius: float, /
) -> list[tuple[int, _Triple, _Triple, int]]: ...
