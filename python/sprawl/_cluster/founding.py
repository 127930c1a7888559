"""The first gateway of a cluster makes its plan, and later ones find it."""

import _sprawl
from _sprawl import Error

from sprawl._cluster import tables
from sprawl._cluster.member import Member, survey
from sprawl._cluster.options import ClusterOptions, Sides
from sprawl._cluster.plan import Plan, split_as_given, split_by_density
from sprawl._host import Host
from sprawl._serve.database import Database
from sprawl._simulation import TICK_SECONDS


def cells_of(options: ClusterOptions, game: _sprawl.Game) -> dict[str, Sides]:
    if _sprawl.room_size(game):
        if options.cell or options.cells:
            raise Error("this game is played in rooms, so it has no cells")
        return {}
    world, kinds = _sprawl.district_kinds(game)
    if options.cell:
        return split_as_given(world, options.cell)
    return split_by_density(world, kinds, options.cells or options.workers)


def find_or_make_plan(
    options: ClusterOptions, host: Host, game_id: int, member: Member, database: Database
) -> Plan:
    bus, cells = member.bus, cells_of(options, host.native)
    if (plan := survey(bus)[1]) is None:
        game = _sprawl.game_facts(host.native)[0]
        tables.require_unused(database)
        tables.open_cells(database, game, game_id, cells)
        tick = database.now(("SELECT MAX(tick) FROM sprawl_posts", ()))[0][0] or 0
        for (head,) in database.now(("SELECT head FROM sprawl_world", ())) if cells else ():
            tick = max(tick, _sprawl.ticks_of(head))
        epoch = int(bus.call("TIME")[0]) - 1 - tick * TICK_SECONDS
        room = _sprawl.room_size(host.native)
        plan = Plan(game, member.content, member.database, options.seed, room, cells, epoch)
        lease = round(1000 * options.lease)
        earlier = bus.call("SET", f"{bus.address.space}plan", str(plan), "NX", "GET", "PX", lease)
        plan = Plan.read(earlier or str(plan).encode())
    member.adopt(plan)
    if (options.cell or options.cells) and plan.cells != cells:
        raise Error(
            "the cluster runs with other cells: stop all of it, wait for a lease, and retry"
        )
    member.beat({})
    bus.call("PING")  # The beat's answer comes first, and sets the clock.
    return plan
