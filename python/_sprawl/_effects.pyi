from collections.abc import Sequence

from _sprawl._client import Client
from _sprawl._game import Game

type _Vector = tuple[float, float, float]

class Effects:
    def __init__(self, game: Game, /) -> None: ...
    def check(self, name: str, /) -> None: ...
    def play(
        self,
        game: Game,
        name: str,
        position: Sequence[float],
        direction: Sequence[float],
        scale: float,
        entity: int,
        /,
    ) -> None: ...

def fire_wave(
    game: Game, centre: _Vector, radius: float, strength: float, speed: float, /
) -> None: ...
def wind_at(game: Game, at: _Vector, /) -> _Vector: ...
def particles_of(client: Client, /) -> list[tuple[str, str, _Vector, _Vector, float]]: ...
def take_effect_edits(client: Client, /) -> bool: ...
