"""Players, and their controls."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, overload

from _sprawl import DestroyedError, Error

from sprawl import _characters
from sprawl._checks import flag, nearest, text
from sprawl._entity import Entity
from sprawl._maths import Point, Rotation, Vec3, finite, trusted, vector
from sprawl._roads import Where, located

if TYPE_CHECKING:
    from sprawl._behaviour import Behaviour
    from sprawl._host import Host
    from sprawl._online import ChatLine
    from sprawl._simulation import Simulation

_BUTTONS = ("handbrake", "reset", "jump", "sprint", "enter", "aim", "fire")


class _Axis:
    """One of the three numbers of `Input`."""

    def __init__(self, index: int, least: float) -> None:
        self.index, self.least = index, least

    def __get__(self, controls: Input, owner: type) -> float:
        return controls._state()[self.index]

    def __set__(self, controls: Input, value: float) -> None:
        if not self.least <= finite(value, "a control") <= 1:
            raise ValueError(f"this control goes from {self.least:g} to 1, not to {value}")
        *axes, buttons, _ = controls._state()
        axes[self.index] = value
        controls._host.native.set_input(controls._number, axes, int(buttons))


class Input:
    """A player's controls, which stand until changed. A client sets them, and a test may."""

    __slots__ = ("_host", "_number")

    throttle = _Axis(0, 0)
    """From 0 to 1. On foot it goes forward, as seen along `aim`."""
    brake = _Axis(1, 0)
    """From 0 to 1. It also reverses, and goes back on foot."""
    steer = _Axis(2, -1)
    """From -1 to 1, to the right. On foot it goes sideways."""

    def __init__(self, host: Host, number: int) -> None:
        self._host, self._number = host, number

    @property
    def aim(self) -> Vec3:
        """The direction in which a person or a turret aims. At first it is north."""
        return trusted(self._host.native.aim(self._number))

    @aim.setter
    def aim(self, value: Point) -> None:
        if (direction := vector(value, "aim")) == Vec3():
            raise ValueError("aim must not be zero")
        self._host.native.set_aim(self._number, direction)

    def held(self, action: str) -> bool:
        """Whether handbrake, reset, jump, sprint, enter, aim, fire or a game's action is down."""
        return bool(self._state()[3] & self._bit(action))

    def pressed(self, action: str) -> bool:
        """Whether it has gone down in this tick."""
        *_, now, before = self._state()
        return bool(now & ~before & self._bit(action))

    def hold(self, action: str, down: bool = True) -> None:
        """Presses it, or lets it go."""
        throttle, brake, steer, buttons, _ = self._state()
        buttons = (
            buttons | self._bit(action) if flag(down, "down") else buttons & ~self._bit(action)
        )
        self._host.native.set_input(self._number, (throttle, brake, steer), buttons)

    def _state(self) -> tuple[float, float, float, int, int]:
        return self._host.native.input(self._number)

    def _bit(self, action: str) -> int:
        """A game's own action works the built-in button of that name too."""
        bits = {name: 1 << bit for bit, name in enumerate(_BUTTONS)}
        for name, bit in self._host.native.actions().items():
            bits[name] = bits.get(name, 0) | 1 << bit
        if text(action, "an action") not in bits:
            raise ValueError(f"there is no action '{action}'{nearest(action, bits)}")
        return bits[action]


class Player:
    """Someone in the game, at a screen or not. After leaving, most uses raise `DestroyedError`."""

    __slots__ = (
        "_chat",
        "_entity",
        "_has_account",
        "_host",
        "_name",
        "_number",
        "_peer",
        "_stored",
        "_team",
    )

    def __init__(self, host: Host, number: int) -> None:
        self._host, self._number = host, number
        self._entity = Entity(host, 0)  # It carries the player's behaviours.
        self._name = self._team = ""
        self._chat: deque[ChatLine] = deque(maxlen=100)
        self._peer = 0  # On a server, its client's.
        self._has_account = False
        self._stored: dict[str, Any] = {}  # By its account.

    def __repr__(self) -> str:
        return f"<Player {self.name!r}{'' if self.present else ' who has left'}>"

    @property
    def sim(self) -> Simulation:
        """The simulation that the player is in."""
        return self._host.sim

    @property
    def present(self) -> bool:
        """False once the player has left."""
        return self._host.players._is_present(self)

    @property
    def name(self) -> str:
        """As given on joining."""
        return self._get_name()

    @property
    def team(self) -> str:
        """Any text. Empty for none."""
        return self._get_team()

    @team.setter
    def team(self, value: str) -> None:
        self._host.native.require_writable()
        self._team = text(value, "team")
        self._announce()

    @property
    def body(self) -> Entity | None:
        """What the input controls: the vehicle while driving, and else the person, if any."""
        return self._host.entity(self._get_body())

    @property
    def character(self) -> Entity | None:
        """The player's person, on foot or seated, if there is one."""
        return self._host.entity(self._get_character())

    @property
    def position(self) -> Vec3:
        """Of the body, or else of the place round which the world is kept awake."""
        return self._get_position()

    @position.setter
    def position(self, value: Point) -> None:
        if body := self.body:
            (body.seated_in or body).teleport(value)
        else:
            self._host.native.set_focus(self._number, located(value)[0])
            self._host.settle()

    def respawn(
        self,
        vehicle: str | None = None,
        at: Where | None = None,
        facing: Point | None = None,
        *,
        driver: str | None = None,
    ) -> Entity:
        """Replaces the body with a new vehicle or person from a prefab, and returns that.

        With a direction it stands exactly there; a bare point means the nearest lane, or the side
        of that for a person. What is left out follows `--vehicle`, `--at` and the seed. `driver`
        names a person's prefab, to sit at the wheel as the player's `character`.
        """
        host = self._host
        where = host.start if at is None else at
        position, facing = (None, None) if where is None else located(where, facing)
        if driver is not None:
            _characters.check_driver(host, text(driver, "driver"))
        before = self._get_body()
        try:
            prefab = host.vehicle if vehicle is None else text(vehicle, "vehicle")
            host.native.respawn(self._number, prefab, position, facing)
        finally:
            body = Entity(host, host.native.body(self._number))
            host.players._follow_body(self, before)
            host.cast.settle()
        if driver is not None:
            _characters.seat_driver(self, driver)
        elif body.has("sprawl.character"):
            self.input.aim = body.forward
        host.cast.call(host.sim.game, "on_respawn", self)
        host.settle()
        return body

    def add_driver(self, prefab: str = "person") -> Entity:
        """Seats a new person at the wheel of the player's vehicle, as the player's `character`."""
        if self.body is None:
            raise Error("the player has no vehicle")
        _characters.check_driver(self._host, text(prefab, "prefab"))
        _characters.seat_driver(self, prefab)
        self._host.settle()
        return Entity(self._host, self._host.native.character_of(self._number))

    @property
    def input(self) -> Input:
        """The player's controls."""
        return Input(self._host, self._number)

    @property
    def frozen(self) -> bool:
        """While true, the body ignores the controls, and a car's handbrake is on."""
        return self._get_frozen()

    @frozen.setter
    def frozen(self, value: bool) -> None:
        self._host.native.set_orders(self._number, flag(value, "frozen"), self.waypoints)

    @property
    def autopilot(self) -> bool:
        """While true, the autopilot works the controls."""
        return self._get_autopilot()

    @autopilot.setter
    def autopilot(self, value: bool) -> None:
        if flag(value, "autopilot") != self.autopilot:
            self._host.native.set_autopilot(self._number, value)

    @property
    def waypoints(self) -> tuple[Vec3, ...]:
        """The points that the autopilot has yet to drive past, by road. After them it tours."""
        return tuple(map(trusted, self._host.native.orders(self._number)[1]))

    @waypoints.setter
    def waypoints(self, value: Iterable[Where]) -> None:
        points = [located(where)[0] for where in value]
        self._host.native.set_orders(self._number, self.frozen, points)

    def call(self, method: str, /, *arguments: object) -> None:
        """Calls a `@remote` method of the player's client, in its next frame."""
        self._host.calls.to_clients([self._host.reach(self)], method, arguments)

    def add[B: Behaviour](self, kind: type[B], /, **fields: object) -> B:
        """Gives the player a behaviour that outlasts any body, in place of one of that class.

        Its `persistent` fields go on from the one that it replaces, unless `fields` names them.
        If it replaces none, they take what the player has had before, on this visit or another.
        """
        from sprawl import _lasting

        if not (isinstance(kind, type) and hasattr(kind, "_component")):
            return self._here()._entity.add(kind, **fields)
        replaces = _lasting.put_by(self._here(), kind)
        kept = _lasting.kept_fields(self, kind)
        return self._entity.add(kind, **(kept | fields if replaces else fields | kept))

    def remove(self, kind: type[Behaviour]) -> None:
        """Takes a behaviour away, if the player has it."""
        from sprawl import _lasting

        if isinstance(kind, type) and hasattr(kind, "_component"):
            _lasting.put_by(self._here(), kind)
        self._here()._entity.remove(kind)

    def has(self, kind: type[Behaviour]) -> bool:
        """Whether the player has that behaviour."""
        return self._here()._entity.has(kind)

    __contains__ = has
    __iter__ = None

    def get[B: Behaviour](self, kind: type[B]) -> B | None:
        """That behaviour, or None. `player[kind]` raises `KeyError` instead."""
        return self._here()._entity.get(kind)

    def __getitem__[B: Behaviour](self, kind: type[B]) -> B:
        if (found := self.get(kind)) is None:
            raise KeyError(f"{self!r} has no {getattr(kind, '__name__', kind)}")
        return found

    # On a server.

    @property
    def has_account(self) -> bool:
        """False for a guest, and for a single player."""
        return self._has_account

    @property
    def last_position(self) -> Vec3 | None:
        """Where the player's account was last seen, on an earlier visit."""
        stored = self._stored.get("position")
        return None if stored is None else vector(stored)

    @property
    def ping(self) -> float:
        """Seconds from the server to the player's client and back."""
        return self._host.ping_of(self)

    def hide(self, entity: Entity, hidden: bool = True) -> None:
        """Sends the player's client nothing of the tree that holds the entity, or does so again."""
        self._host.native.require_writable()
        self._host.hide(self._here(), self._host.id_of(entity), flag(hidden, "hidden"))

    def kick(self, reason: str = "") -> None:
        """Has the player leave by the next tick, and tells their client why."""
        self._host.native.require_writable()
        self._host.kick(self._here(), text(reason, "reason") or "the game has sent you away")

    def _announce(self) -> None:
        if self._host.sharing and self.present:
            told: dict[str, Any] = {
                "number": float(self._number),
                "name": self._name,
                "team": self._team,
            }
            with suppress(ValueError):  # After a load, the replay has ended.
                self._host.native.add(self._entity.id, "sprawl.presence", told)

    # A client of a server learns these in another way.

    def _get_name(self) -> str:
        return self._name

    def _get_team(self) -> str:
        return self._team

    def _get_body(self) -> int:
        return self._host.native.body(self._number)

    def _get_character(self) -> int:
        return self._host.native.character_of(self._number)

    def _get_position(self) -> Vec3:
        body = self.body
        return trusted(self._host.native.focus(self._number)) if body is None else body.position

    def _get_frozen(self) -> bool:
        return self._host.native.orders(self._number)[0]

    def _get_autopilot(self) -> bool:
        return self._host.native.autopilot(self._number)

    def _here(self) -> Player:
        if not self.present:
            raise DestroyedError("the player has left")
        return self


class Players(Sequence[Player]):
    """`sim.players`: those present, in order of joining."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._present: dict[int, Player] = {}
        self._owners: dict[int, Player] = {}
        """By the id of a body, or of the entity with the player's behaviours."""

    def __len__(self) -> int:
        return len(self._present)

    def __iter__(self) -> Iterator[Player]:
        return iter(list(self._present.values()))

    @overload
    def __getitem__(self, index: int) -> Player: ...
    @overload
    def __getitem__(self, index: slice) -> list[Player]: ...
    def __getitem__(self, index: Any) -> Any:
        return list(self._present.values())[index]

    def __repr__(self) -> str:
        return repr(list(self))

    def join(self, name: str = "Player", team: str = "") -> Player:
        """Adds a player, and runs the game's `on_join`."""
        return self._greet(self._make(text(name, "name"), text(team, "team")))

    def _make(self, name: str, team: str) -> Player:
        player = self._enrol(self._host.native.join(), name, team, 0)
        player._announce()
        return player

    def _greet(self, player: Player) -> Player:
        host = self._host
        failures = host.failure_count
        host.cast.call(host.sim.game, "on_join", player)
        if host.is_online and host.failure_count > failures and player.present:
            host.kick(player, "the game has failed to take you in")
        if player.present and player.body is None:
            player.position = player.position  # Wakes the world round it.
        host.settle()
        return player

    def leave(self, player: Player) -> None:
        """Runs the game's `on_quit`, and removes the player with their body and behaviours."""
        host = self._host
        if not isinstance(player, Player) or player._host is not host:
            raise TypeError(f"expected a player of this simulation, not {player!r}")
        host.native.require_writable()
        host.cast.call(host.sim.game, "on_quit", player._here())
        if player.present:
            host.part_with(player)
            del self._present[player._number]
            self._owners = {id: owner for id, owner in self._owners.items() if owner is not player}
            host.native.leave(player._number)
            host.native.destroy(player._entity.id)
            host.calls.forget(player)
        host.settle()

    def team(self, name: str) -> list[Player]:
        """Those of one team."""
        return [player for player in self if player.team == text(name, "a team")]

    def call(self, method: str, /, *arguments: object) -> None:
        """Calls a `@remote` method of every player's client."""
        self._host.calls.to_clients(self, method, arguments)

    def near(self, point: Point, radius: float) -> list[Player]:
        """Those who were within `radius` metres after the last tick. It is quick for any number."""
        numbers = self._host.native.players_near(vector(point, "point"), finite(radius, "radius"))
        return [self._present[number] for number in numbers]

    def with_new_buttons(self) -> list[Player]:
        """Those who have pressed or let go of an action in this tick."""
        return [self._present[number] for number in self._host.native.players_with_new_buttons()]

    def _is_present(self, player: Player) -> bool:
        return self._present.get(player._number) is player

    def _follow_body(self, player: Player, before: int) -> None:
        """After that player's body, and no other's, may have become another."""
        if self._owners.get(before) is player:
            del self._owners[before]
        if body := player._get_body():
            self._owners[body] = player

    def _numbered(self, number: int) -> Player:
        return self._present.get(number) or Player(self._host, number)

    def _follow_bodies(self) -> None:
        """After a player's body may have become another."""
        present, bodies = self._present, self._host.native.bodies()
        self._owners = {who._entity._id: who for who in present.values()}
        self._owners |= {id: present[number] for id, number in bodies.items() if number in present}

    def _is_record(self, id: int) -> bool:
        return id in self._owners and self._owners[id]._entity.id == id

    def _enrol(
        self, number: int, name: str, team: str, id: int, old: Player | None = None
    ) -> Player:
        native = self._host.native
        player = self._present[number] = old or Player(self._host, number)
        id = id if native.alive(id) else native.create(Vec3(), Rotation(), 0, "")
        player._name, player._team, player._entity = name, team, Entity(self._host, id)
        self._owners |= {owned: player for owned in (id, native.body(number)) if owned}
        return player
