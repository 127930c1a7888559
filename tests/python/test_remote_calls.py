"""Calls and chat between a server and its clients, and the limits on a client."""

import pytest
import sprawl

RULES = """
class Rules(sprawl.Game):
    total: int = 0

    def on_join(self, player):
        player.team = "odd" if len(self.sim.players) % 2 else "even"

    def on_chat(self, player, text):
        return self.sim.players.team(player.team) if text[0] == "/" else self.sim.players

    @sprawl.remote
    def pay(self, player, coins: int, where: sprawl.Vec3):
        self.total += coins
        player.call("thank", f"{player.name} at {where.x:g}")

    def cheat(self, player):
        self.total = 1000

class View(sprawl.Client):
    def on_start(self):
        self.thanks = []

    @sprawl.remote
    def thank(self, words: str):
        self.thanks.append(words)
"""


@pytest.fixture
def net(network, make_game, borough_world):
    return network(make_game(RULES, world=borough_world), lag=100, loss=10)


def send_raw(client, method, arguments):
    client.sim._host.link.call(method, arguments)


def test_calls_go_both_ways_once_and_in_order(net):
    ann = net.join("Ann")
    for number in range(20):
        ann.call("pay", 2, sprawl.Vec3(number, 0, 0))
    net.run(4)
    assert net.sim.game.total == 40
    assert ann.thanks == [f"Ann at {number}" for number in range(20)]


def test_only_a_marked_method_can_be_called(net):
    ann = net.join()
    with pytest.raises(Exception, match="cheat"):
        ann.call("cheat")
    send_raw(ann, "cheat", "[]")
    net.run(1)
    assert net.sim.game.total == 0


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        (['["many", null]'], "its call will not do"),
        (["{"], "its call will not do"),
        (["[" * 10_000], "its call will not do"),
        (['["' + "x" * 20_000 + '"]'], "dropped"),
    ],
    ids=["wrong type", "no JSON", "deep", "long"],
)
def test_a_bad_client_is_dropped_and_the_others_play_on(net, calls, reason):
    ann, bob = net.join("Ann"), net.join("Bob")
    for arguments in calls:
        send_raw(bob, "pay", arguments)
    ann.call("pay", 1, sprawl.Vec3())
    net.run(3)
    assert reason in net.ending(bob)
    assert (net.ending(ann), net.sim.game.total, len(net.sim.players)) == (None, 1, 1)


def test_a_flood_of_calls_ends_the_connection(net):
    ann = net.join()
    for _ in range(1000):
        ann.call("pay", 1, sprawl.Vec3())
    net.run(5)
    assert "too many calls" in net.ending(ann)
    assert net.sim.game.total < 200


def test_chat_reaches_those_whom_the_game_names(net):
    ann, bob, cat = map(net.join, ("Ann", "Bob", "Cat"))
    ann.online.say("hello 🚗\x1b")
    ann.online.say("/ours")
    net.run(2)
    assert bob.online.chat == [("Ann", "hello 🚗")]
    assert cat.online.chat == [("Ann", "hello 🚗"), ("Ann", "/ours")]


def test_fast_chat_is_held_back(net):
    ann, bob = net.join("Ann"), net.join("Bob")
    for _ in range(20):
        ann.online.say("again")
    net.run(2)
    assert len(bob.online.chat) == 5
    assert ("", "You are writing too fast.") in ann.online.chat


def test_a_kicked_player_is_told_why_and_guests_get_names_of_their_own(net):
    ann, other = net.join("Ann"), net.join("ann")
    assert other.player.name == "ann 2"
    net.player(ann).kick("go home")
    net.run(2)
    assert net.ending(ann) == "go home"
    assert [player.name for player in other.sim.players] == ["ann 2"]
