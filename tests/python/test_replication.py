"""What clients are sent, through a real server on loopback."""

import borough
import pytest
import sprawl
from borough import FIELD
from sprawl import Vec3

RULES = """
class Purse(sprawl.Behaviour):
    badge: str = "none"
    coins: int = sprawl.field(0, visible="owner", persistent=True)
    secret: int = sprawl.field(0, visible="server")

class Notes(sprawl.Behaviour):
    pages: tuple[str, ...] = ()
    friend: sprawl.Entity | None = None

class Rules(sprawl.Game):
    score: int = 0

    def on_join(self, player):
        spot = sprawl.Vec3(200 + 8 * len(self.sim.players), 2.1, 600)
        player.respawn("sedan", at=spot, facing=(0, 0, -1), driver="person")
        player.add(Purse)
"""


@pytest.fixture
def game(make_game, borough_world):
    return make_game(RULES, world=borough_world)


def copy_of(client, entity):
    """What the client has of a server's entity, or None."""
    host = client.sim._host
    return host.entity(entity.id) if host.native.alive(entity.id) else None


def kind(owner, name):
    return owner.sim._host.cast.classes[name]


def test_a_field_goes_to_everyone_to_its_owner_or_to_nobody(network, game):
    net = network(game, lag=100, loss=5)
    ann, bob = net.join("Ann"), net.join("Bob")
    purse = net.player(ann)[kind(net, "purse")]
    purse.badge, purse.coins, purse.secret = "gold ⭐", 12, 99
    net.sim.game.score = 3
    net.run(1.5)
    own, seen = (one.sim.players[0][kind(one, "purse")] for one in (ann, bob))
    assert (own.badge, own.coins, own.secret) == ("gold ⭐", 12, 0)
    assert (seen.badge, seen.coins, seen.secret) == ("gold ⭐", 0, 0)
    assert bob.sim.game.score == 3
    assert [player.name for player in bob.sim.players] == ["Ann", "Bob"]


def test_a_client_cannot_change_the_game(network, game):
    ann = network(game).join()
    with pytest.raises(sprawl.Error):
        ann.player.body.teleport(FIELD)


def test_large_fields_and_references_arrive_over_a_bad_link(network, game):
    net = network(game, lag=150, loss=20)
    ann = net.join()
    crate, van = net.sim.spawn("crate", at=FIELD), net.sim.spawn("van", at=FIELD + Vec3(0, 0, 20))
    pages = tuple(f"{net.sim.random.random()}" for _ in range(400))
    crate.add(kind(net, "notes"), pages=pages, friend=van)
    net.run(6)
    notes = copy_of(ann, crate)[kind(ann, "notes")]
    assert notes.pages == pages
    assert notes.friend == copy_of(ann, van)
    crate.remove(kind(net, "notes"))
    van.destroy()
    net.run(3)
    assert not copy_of(ann, crate).has(kind(ann, "notes"))
    assert copy_of(ann, van) is None


def test_interest_has_hysteresis(network, game):
    net = network(game)
    ann, bob = net.join("Ann"), net.join("Bob")
    car, here = net.player(bob).body, net.player(ann).position

    def is_known_at(metres):
        car.teleport(here + Vec3(0, 0, -metres))
        net.run(1.5)
        return copy_of(ann, car) is not None

    edge = next(metres for metres in range(250, 500, 10) if not is_known_at(metres))
    assert not is_known_at(edge - 20)
    assert is_known_at(edge - 50)
    assert is_known_at(edge - 20)


def test_a_vehicle_and_its_rider_arrive_together(network, game):
    net = network(game, lag=100, loss=20)
    ann, bob = net.join("Ann"), net.join("Bob")
    car, person = net.player(bob).body, net.player(bob).character
    for offset, wanted in ((Vec3(400, 0, -400), False), (Vec3(0, 0, 20), True)):
        car.teleport(FIELD + offset)
        for _ in range(150):
            net.tick()
            assert (copy_of(ann, car) is None) == (copy_of(ann, person) is None)
        assert (copy_of(ann, car) is not None) == wanted
    assert copy_of(ann, person).seated_in == copy_of(ann, car)


def test_nothing_of_a_hidden_entity_is_sent(network, game):
    net = network(game)
    ann, bob = net.join("Ann"), net.join("Bob")
    van = net.sim.spawn("van", at=FIELD + Vec3(0, 0, 20))
    net.player(ann).hide(van)
    for _ in range(90):
        net.tick()
        assert copy_of(ann, van) is None
    assert copy_of(bob, van)
    net.player(ann).hide(van, False)
    net.player(bob).hide(van)
    net.run(1)
    assert copy_of(ann, van)
    assert copy_of(bob, van) is None


def test_a_late_joiner_sees_wrecks_lamps_and_what_is_gone(network, game):
    net = network(game)
    net.join("Ann")
    wreck, lit = (net.sim.spawn("van", at=FIELD + Vec3(0, 0, z)) for z in (-60, 30))
    lit.tint = "#102030"
    lit.vehicle_state.locked = True
    wreck.damage(1e6)
    net.run(8)
    bob = net.join("Bob")
    net.run(2)
    assert copy_of(bob, wreck).health.state == "wrecked"
    assert copy_of(bob, wreck).position.distance(wreck.position) < 0.05
    assert copy_of(bob, lit).vehicle_state.locked
    assert copy_of(bob, lit).tint == lit.tint


def test_traffic_and_crowds_are_shared(network, game):
    net = network(game, lag=50)
    net.sim.create().add("population")
    ann = net.join()
    net.player(ann).position = Vec3(520, borough.ROAD, 500)
    net.run(12)
    near = net.sim.near(net.player(ann).position, 70, kinds=("vehicle", "pedestrian"))
    gaps = sorted(copy_of(ann, one).position.distance(one.position) for one in near)
    assert len(gaps) > 10
    assert gaps[len(gaps) // 2] < 1
    assert gaps[-1] < 6


def test_one_who_leaves_is_gone_for_the_others(network, game):
    net = network(game)
    ann, bob = net.join("Ann"), net.join("Bob")
    car = net.player(bob).body
    net.run(1)
    assert ann.sim.players[1].body == copy_of(ann, car)
    bob.online.leave()
    net.run(1)
    assert (len(net.sim.players), len(ann.sim.players)) == (1, 1)
    assert copy_of(ann, car) is None


def test_persistent_fields_outlast_their_behaviour(network, game, tmp_path):
    for visit in range(2):
        with network(game, db=tmp_path / "game.db") as net:
            ann, purse = net.player(net.join("Ann", "long enough", not visit)), kind(net, "purse")
            assert ann[purse].coins == 7 * visit
            ann[purse].coins = 5
            assert ann.add(purse, badge="new").coins == 5
            assert ann.add(purse, coins=7).coins == 7
            ann.remove(purse)


def test_a_guests_name_cannot_be_registered_while_it_plays(network, game, tmp_path):
    net = network(game, db=tmp_path / "game.db")
    guest = net.join("Ann")
    with pytest.raises(sprawl.Error, match="taken"):
        net.join("ann", "long enough", register=True)
    assert net.ending(guest) is None
