"""The players of a game that runs elsewhere, as a client knows them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import _sprawl

from sprawl._entity import Entity
from sprawl._maths import Point, Vec3, finite, vector
from sprawl._players import Input, Player, Players

if TYPE_CHECKING:
    from sprawl._host import Host

FRESH_TICKS = 3


class MirroredPlayer(Player):
    """The mirror's scene has a player only for the client's own. The rest is in a component."""

    __slots__ = ("_is_own", "_last_seen")

    def __init__(self, host: Host, number: int, record: int, is_own: bool = False) -> None:
        super().__init__(host, number)
        self._entity, self._is_own, self._last_seen = Entity(host, record), is_own, Vec3()

    def _told(self, field: str) -> Any:
        return self._host.native.read(self._entity.id, "sprawl.presence", field)

    def _get_name(self) -> str:
        self._name = self._told("name") if self._entity.alive else self._name
        return self._name

    def _get_team(self) -> str:
        self._team = self._told("team") if self._entity.alive else self._team
        return self._team

    def _get_body(self) -> int:
        if self._is_own:
            return super()._get_body()
        return body if self._host.native.alive(body := int(self._told("body"))) else 0

    def _get_character(self) -> int:
        body = self.body
        person = body if body is None or body.has("sprawl.character") else body.driver
        return person.id if person else 0

    def _get_position(self) -> Vec3:
        if self._is_own or self.body:
            self._last_seen = super()._get_position()
        return self._last_seen

    def _get_frozen(self) -> bool:
        return bool(self._told("frozen"))

    def _get_autopilot(self) -> bool:
        return bool(self._told("autopilot")) or (self._is_own and super()._get_autopilot())

    @property
    def input(self) -> Input:
        if not self._is_own:
            raise _sprawl.Error("a client does not know another player's controls")
        return super().input


class Roster(Players):
    """It is brought up to date only when it is asked, since there may be a thousand."""

    own: MirroredPlayer

    def __init__(self, host: Host) -> None:
        self._host = host
        self._lists: tuple[dict[int, Player], dict[int, Player]] = {}, {}
        self._age = FRESH_TICKS
        self._own: dict[int, Player] = {}

    def adopt(self, number: int, record: int) -> None:
        self.own = self._own[number] = MirroredPlayer(self._host, number, record, is_own=True)

    def grow_stale(self) -> None:
        self._age += 1

    def _fresh(self) -> tuple[dict[int, Player], dict[int, Player]]:
        if self._age >= FRESH_TICKS:
            self._age, known = 0, self._lists[0] | self._own
            present, owners = self._lists = {}, {}
            for number, (record, body) in sorted(_sprawl.presences(self._host.native).items()):
                player = known.get(number) or MirroredPlayer(self._host, number, record)
                present[number] = owners[record] = owners[body] = player
            owners.pop(0, None)
        return self._lists

    @property
    def _present(self) -> dict[int, Player]:  # type: ignore[override]
        present = self._fresh()[0]
        for number in [n for n, one in present.items() if self._age and not one._entity.alive]:
            del present[number]
        return present

    @property
    def _owners(self) -> dict[int, Player]:  # type: ignore[override]
        return self._fresh()[1]

    def near(self, point: Point, radius: float) -> list[Player]:
        centre, reach = vector(point, "point"), finite(radius, "radius")
        seen = (one for one in self if one is self.own or one.body)
        return [one for one in seen if one.position.distance(centre) <= reach]

    def _is_present(self, player: Player) -> bool:
        return player in self._own.values() or (
            player._entity.alive and self._fresh()[0].get(player._number) is player
        )

    def _numbered(self, number: int) -> Player:
        self._age = FRESH_TICKS
        return super()._numbered(number)
