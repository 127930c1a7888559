"""Run these with `sprawl python -m pytest`. They need no window."""

from pathlib import Path

import sprawl
from cover import is_exposed
from defender import Defender
from field import POST_METRES, from_post, middle_of
from raider import Raider

GAME = Path(__file__).parent


def start(seed: int = 1) -> tuple[sprawl.Simulation, sprawl.Player]:
    sim = sprawl.Simulation(GAME, seed=seed)
    ann = sim.players.join("Ann")
    sim.game.begin(ann)
    return sim, ann


def shoot_at_whoever_shows(player: sprawl.Player) -> None:
    tank = player.body
    assert tank is not None
    raiders = [one for one in player.sim.entities(Raider) if one.health.points > 0]
    seen = [one for one in raiders if tank.can_see(one)]
    target = min(seen or raiders, key=lambda one: from_post(one.position), default=None)
    if target is not None:
        flight = target.position.distance(tank.position) / 600
        player.input.aim = tank.aim_for(middle_of(target) + target.velocity * flight)
    player.input.hold(
        "fire", bool(seen) and tank.turret.on_target and not player.input.held("fire")
    )


def test_a_good_gunner_wins() -> None:
    sim, ann = start()
    while sim.game.state == "fighting" and sim.time < 600:
        shoot_at_whoever_shows(ann)
        sim.tick(3)
    assert sim.game.state == "won"
    assert ann[Defender].kills == 9


def test_raiders_advance_from_cover_to_cover_and_wreck_a_tank_that_holds_its_fire() -> None:
    sim, ann = start()
    assert ann.body is not None
    hidden: set[sprawl.Vec3] = set()
    exposed: set[sprawl.Vec3] = set()
    while sim.game.state == "fighting" and sim.time < 400:
        sim.tick(30)
        for tank in sim.entities(Raider):
            if tank[Raider].doing == "hiding":
                found = exposed if is_exposed(sim, tank.position, ann.body) else hidden
                found.add(tank[Raider].heading_for)
    assert sim.game.state == "wrecked"
    assert len(hidden) >= 4
    assert len(hidden) > 2 * len(exposed)


def test_raiders_take_the_post_from_one_who_hides_behind_the_hill() -> None:
    sim, ann = start()
    ann.input.brake = 1
    sim.run(until=lambda: from_post(ann.position) > 150, seconds=90)
    ann.input.brake = 0
    ann.input.hold("handbrake")
    sim.run(until=lambda: sim.game.state != "fighting", seconds=400)
    assert sim.game.state == "overrun"
    assert min(from_post(tank.position) for tank in sim.entities(Raider)) < POST_METRES

    sim.game.begin(ann)
    assert (sim.game.state, sim.entities(Raider)) == ("fighting", [])
    assert from_post(ann.position) < POST_METRES
