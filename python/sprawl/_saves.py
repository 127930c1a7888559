"""The scripts' part of a save, which is JSON. docs/python.md gives its form."""

from __future__ import annotations

import json
import os
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from _sprawl import Error

from sprawl._behaviour import Behaviour
from sprawl._checks import FilePath, flag, text, whole
from sprawl._jobs import Call, Job, Task, Timer
from sprawl._maths import Vec3, vector
from sprawl._plain import decode

if TYPE_CHECKING:
    from sprawl._host import Host
    from sprawl._players import Player

VERSION = 1
DAMAGE = ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError


@dataclass
class _SavedPlayer:
    name: str = "Player"
    team: str = ""
    entity: int = 0
    frozen: bool = False
    waypoints: list[Vec3] = field(default_factory=list)


@dataclass
class _Saved:
    seed: int
    random: random.Random
    game: int = 0
    players: dict[int, _SavedPlayer] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    visitors: list[str] = field(default_factory=list)


def player_data(player: Player) -> dict[str, Any]:
    return {
        "number": player._number,
        "name": player.name,
        "team": player.team,
        "entity": player._entity.id,
        "frozen": player.frozen,
        "waypoints": player.waypoints,
    }


def saved_jobs(host: Host) -> list[Job]:
    return [job for job in host.jobs.all if _is_saved(host, job)]


def save(host: Host, path: FilePath) -> None:
    players = [player_data(player) for player in host.players]
    host.native.save(os.fsencode(path), scripts_text(host, players, saved_jobs(host)))


def without_players(host: Host) -> str:
    """The scripts' part of a server's world, which outlasts its players and what waits on them."""
    records = {player._entity.id for player in host.players}

    def lasts(job: Job) -> bool:
        owner = job._call.owner
        if owner and (owner[0] in records or _is_a_players(host, owner[0])):
            return False
        return _is_saved(host, job) and '{"player":' not in json.dumps(job._call.arguments)

    return scripts_text(host, [], list(filter(lasts, host.jobs.all)))


def _is_a_players(host: Host, id: int) -> bool:
    return any(above in host.players._owners for above in host.native.lineage(id))


def resume(host: Host, contents: bytes) -> None:
    """In a scene that has just been restored, with any players whom `contents` names."""
    try:
        saved = _parse(host, contents)
    except DAMAGE:
        raise Error("the scripts' part of its world is damaged") from None
    _take_up(host, saved)


def scripts_text(host: Host, players: Sequence[object], jobs: list[Job]) -> str:
    contents = {
        "version": VERSION,
        "seed": host.seed,
        "random": host.random.getstate(),
        "game": host.game_id,
        "players": players,
        "jobs": [job_data(job) for job in jobs],
        "visitors": [_full_name(cls) for cls in host.cast.visitors.values()],
    }
    return json.dumps(contents, separators=(",", ":"))


def load(host: Host, path: FilePath) -> None:
    """A failure changes nothing."""
    if host.is_online:
        raise Error("a server cannot load a save under its players: it keeps its world in --db")
    found: list[_Saved] = []

    def accept(contents: bytes) -> None:
        try:
            found.append(_parse(host, contents))
        except DAMAGE:
            raise Error(f"{path}: the scripts' part of the save is damaged") from None
        except Error as error:
            raise Error(f"{path}: {error}") from None
        for cls in _subclasses(Behaviour) if found[0].visitors else ():
            if _full_name(cls) in found[0].visitors and cls._component not in host.cast.classes:
                host.cast.name_of(cls)

    host.native.load(os.fsencode(path), accept)
    _take_up(host, found[0])


def _full_name(cls: type) -> str:
    return f"{cls.__module__}:{cls.__qualname__}"


def _subclasses(base: type[Behaviour]) -> list[type[Behaviour]]:
    """The newest first."""
    return [one for cls in base.__subclasses__()[::-1] for one in (cls, *_subclasses(cls))]


def _is_saved(host: Host, job: Job) -> bool:
    owner = job._call.owner
    return job._starter is None and not (owner and host.native.is_transient(owner[0]))


def job_data(job: Job) -> dict[str, object]:
    data = {"function": job._call.function, "arguments": job._call.arguments}
    timing = {"ticks": job._ticks_left(), "period": job._period} if isinstance(job, Timer) else {}
    return {**data, "owner": job._call.owner, **timing}


def _id(value: Any) -> int:
    return whole(value, "an id") % 2**64


def parse_job(host: Host, data: Any) -> Job:
    owner = None if data["owner"] is None else (_id(data["owner"][0]), text(data["owner"][1], ""))
    call = Call(text(data["function"], ""), dict(data["arguments"].items()), owner)
    decode(host, list(call.arguments.values()))
    if "ticks" not in data:
        return Task(host.jobs, call)
    return Timer(host.jobs, call, max(whole(data["ticks"], ""), 1), abs(whole(data["period"], "")))


def _parse(host: Host, contents: bytes) -> _Saved:
    if not contents:  # The save is from before there were scripts.
        return _Saved(host.seed, random.Random(host.seed))
    data = json.loads(contents)
    if data["version"] > VERSION:
        raise Error(f"its scripts' format is {data['version']}; this engine reads up to {VERSION}")
    saved = _Saved(_id(data["seed"]), random.Random(), _id(data["game"]))
    version, state, spare = data["random"]
    saved.random.setstate((version, tuple(state), spare))
    for player in data["players"]:
        waypoints = [vector(point) for point in player["waypoints"]]
        saved.players[player["number"]] = _SavedPlayer(
            text(player["name"], ""),
            text(player["team"], ""),
            _id(player["entity"]),
            flag(player["frozen"], ""),
            [point for point in waypoints if max(map(abs, point)) <= 50_000],
        )
    saved.jobs = [parse_job(host, job) for job in data["jobs"]]
    saved.visitors = [text(name, "") for name in data["visitors"]]
    return saved


def _take_up(host: Host, saved: _Saved) -> None:
    """Players with the same numbers stay the same objects, so that clients keep theirs."""
    host.jobs.forget()
    host.cast.forget()
    host.now, host.seed = host.native.ticks, saved.seed
    host.random.setstate(saved.random.getstate())
    players = host.players
    old, players._present, players._owners = players._present, {}, {}
    for player in old.values():
        host.calls.forget(player)
    for number in host.native.players():
        record = saved.players.get(number, _SavedPlayer())
        players._enrol(number, record.name, record.team, record.entity, old.get(number))
        host.native.set_orders(number, record.frozen, record.waypoints)
    for job in saved.jobs:
        host.jobs.add(job)
    host.begin(saved.game)
