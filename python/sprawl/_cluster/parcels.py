"""What goes from one post to another as a unit: trees, the players in them, and their tasks."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

import _sprawl
from _sprawl import Error

from sprawl import _saves
from sprawl._cast import AWAITED
from sprawl._cluster.bus import Message
from sprawl._jobs import Job
from sprawl._players import Player

if TYPE_CHECKING:
    from sprawl._cluster.post import Post

LONGEST_CARRY = 12  # Ticks by which a tree is carried on, for the time that it was on its way.


def record_of(number: int) -> int:
    """The id of the entity with a player's behaviours, which gateways must know too."""
    return int.from_bytes(hashlib.blake2b(b"player %d" % number, digest_size=8).digest())


@dataclass
class Ticket:
    """What goes with a player, beside what a save holds."""

    gateway: str
    """Empty for a player whom a script has made."""
    key: str
    has_account: bool
    joined: int
    """A tick."""
    leg: int = 0
    """Zero until the client has been sent a packet."""
    hidden: list[int] = field(default_factory=list)


def for_newcomer(number: int, name: str, ticket: Ticket, stored: object) -> Message:
    player = {"number": number, "name": name, "ticket": asdict(ticket), "stored": stored}
    return Message(
        "parcel", {"id": f"{ticket.gateway}:{number}", "made": ticket.joined, "new": player}
    )


def player_data(post: Post, player: Player) -> dict[str, Any]:
    native, number = post.host.native, player._number
    return _saves.player_data(player) | {
        "body": native.body(number),
        "focus": tuple(native.focus(number)),
        "autopilot": player.autopilot,
        "ticket": asdict(post.tickets[number]),
        "stored": player._stored,
    }


@dataclass
class Party:
    """Those who are to go to one cell."""

    id: str
    to: str
    made: int
    """A tick."""
    roots: set[int] = field(default_factory=set)
    players: list[Player] = field(default_factory=list)
    boardings: list[tuple[int, int]] = field(default_factory=list)
    """A person over there, and the vehicle that it wants."""
    members: frozenset[int] = frozenset()
    """Ids of its trees, and of all who ride in them."""

    def regroup(self, post: Post) -> None:
        """Since it was chosen, someone may have got in or out, or left the game."""
        native = post.host.native
        roots = {
            player: lineage[-1] if (lineage := native.lineage(native.body(player._number))) else 0
            for player in post.host.players
        }
        self.roots |= {roots[player] for player in self.players if roots.get(player)}
        self.roots = {id for id in self.roots if len(native.lineage(id)) <= 1}
        self.players = [one for one in roots if one in self.players or roots[one] in self.roots]
        riders = (id for root in self.roots if native.alive(root) for id in native.riders(root))
        self.members = frozenset([*self.trees(), *riders])

    def trees(self) -> list[int]:
        return [*sorted(self.roots), *(player._entity.id for player in self.players)]

    def jobs(self, post: Post) -> Iterator[Job]:
        """Those of their behaviours, and any others that are about one of the players."""
        native, trees = post.host.native, set(self.trees())
        mentions = [json.dumps({"player": player._number}) for player in self.players]
        for job in list(post.host.jobs.all):
            owner, arguments = job._call.owner, job._call.arguments
            if owner and owner[0] != post.host.game_id:
                if (native.lineage(owner[0]) or [owner[0]])[-1] in trees:
                    yield job
            elif not post.host.is_paying(job) and any(
                one in json.dumps(arguments) for one in mentions
            ):
                yield job

    def pack(self, post: Post) -> Message:
        host = post.host
        trees = [tree for id in self.trees() if (tree := _sprawl.pack_tree(host.native, id))]
        fields = {"id": self.id, "made": self.made, "tick": host.now, "trees": len(trees)}
        fields["players"] = [player_data(post, player) for player in self.players]
        jobs = list(self.jobs(post))
        lasting = (job for job in jobs if job._starter not in jobs and not host.is_paying(job))
        fields["jobs"] = [_saves.job_data(job) for job in lasting]
        fields["boardings"] = self.boardings
        return Message("parcel", fields, tuple(trees))

    def draft(self, post: Post) -> Message:
        parcel = self.pack(post)
        parcel.fields["is_draft"] = True
        return parcel

    def depart(self, post: Post) -> Message:
        """They leave as they would for a save: no `on_stop` or `on_quit` runs."""
        host, native = post.host, post.host.native
        host.settle()
        self.regroup(post)
        parcel, trees = self.pack(post), self.trees()
        for job in list(self.jobs(post)):
            job._end()
        for id in list(host.cast.objects):
            if (native.lineage(id) or [0])[-1] in trees:
                for name in list(host.cast.objects[id]):
                    host.cast._detach((id, name), for_good=True)
        extras = []
        for player in self.players:
            number = player._number
            extras += [_sprawl.unseat_player(native, number), post.audience.close(number)]
            del host.players._present[number], post.tickets[number]
        host.players._follow_bodies()
        host.settle()
        assert post.borders is not None
        for id in trees:
            if native.alive(id):
                native.remove(id, AWAITED)
            post.borders.see_off(native, id, self.to)
        native.take_journal()
        return parcel._replace(blobs=(*parcel.blobs, *extras))


def seat(post: Post, data: dict[str, Any], exact: bytes = b"") -> None:
    """The engine's part of a player who comes from a parcel or a checkpoint."""
    native, number = post.host.native, data["number"]
    _sprawl.seat_player(native, number, data["focus"], data["body"], exact)
    native.set_autopilot(number, data["autopilot"])
    post.tickets[number] = Ticket(**data["ticket"])


def equip(post: Post, player: Player, data: dict[str, Any], inputs: bytes = b"") -> None:
    player._stored, player._has_account = data["stored"], data["ticket"]["has_account"]
    player._announce()
    post.welcome(player, inputs)


def _admit(post: Post, data: dict[str, Any]) -> None:
    host, number = post.host, data["number"]
    _sprawl.seat_player(host.native, number, _sprawl.likely_land(host.native), 0, b"")
    _sprawl.create_as(host.native, record_of(number))
    post.tickets[number] = Ticket(**data["ticket"])
    player = host.players._enrol(number, data["name"], "", record_of(number))
    equip(post, player, data)
    host.players._greet(player)


def unpack(post: Post, parcel: Message) -> None:
    host, fields = post.host, parcel.fields
    if "new" in fields:
        _admit(post, fields["new"])
        return
    late = min(max(host.now - fields["tick"], -LONGEST_CARRY), LONGEST_CARRY)
    for tree in parcel.blobs[: fields["trees"]]:
        try:
            _sprawl.unpack_tree(host.native, tree, bool(fields["players"]), late)
        except Error as error:
            host.log("tree_lost", "error", post=post.name, error=str(error))
    extras = iter(parcel.blobs[fields["trees"] :])  # A draft has none.
    for data in fields["players"]:
        exact, inputs, number = next(extras, b""), next(extras, b""), data["number"]
        if number not in post.tickets:
            seat(post, data, exact)
            known = post.moved.pop(number, (None, ""))[0]
            player = host.players._enrol(number, data["name"], data["team"], data["entity"], known)
            host.native.set_orders(number, data["frozen"], data["waypoints"])
            equip(post, player, data, inputs)
    jobs = [host.jobs.add(_saves.parse_job(host, job)) for job in fields["jobs"]]
    host.settle()
    for job in jobs:
        if host.jobs.may_run(job._call.owner):
            job._resume()
    for person, vehicle in fields["boardings"]:
        if host.native.alive(person) and host.native.alive(vehicle):
            host.native.enter(person, vehicle, False)
            host.players._follow_bodies()
