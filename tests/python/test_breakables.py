"""Things that break, as entities and as the map's scenery, and their debris."""

import pytest
import sprawl

POST = """<prefab version="1" mesh="cube">
  <collider size="0.3,3,0.3" centre="0,1.5,0"/>
  <breakable impulse="{impulse}" blast="100" pieces="debris_plank:3" {more}/>
</prefab>"""


def yard(make_game, impulse=2000, more=""):
    files = {"prefabs/post.xml": POST.format(impulse=impulse, more=more)}
    sim = sprawl.Simulation(make_game("", files))
    ann = sim.players.join("Ann")
    return sim, ann, sim.ground(0, 0).position


def run_at(sim, player, vehicle, target, speed, metres=8):
    """Rolls north at a point, and gives the speed that it has a second and a half later."""
    start = sim.ground(target.x, target.z + metres).position
    body = player.respawn(vehicle, at=start, facing=(0, 0, -1))
    sim.tick(10)
    body.velocity = (0, 0, -speed)
    sim.run(seconds=1.5)
    return body.vehicle.speed


def debris(sim):
    return [one for one in sim.entities("render") if one.render.mesh == "debris_plank"]


def test_a_car_loses_the_impulse_of_what_it_breaks(make_game):
    sim, ann, origin = yard(make_game)
    free = run_at(sim, ann, "sedan", origin, 15)
    post = sim.spawn("post", at=origin)
    after = run_at(sim, ann, "sedan", origin, 15)
    assert not post.alive
    assert free - after == pytest.approx(2000 / 1350, abs=0.3)
    assert len(debris(sim)) == 3


def test_too_little_momentum_is_stopped(make_game):
    sim, ann, origin = yard(make_game, impulse=30_000)
    post = sim.spawn("post", at=origin)
    assert abs(run_at(sim, ann, "sedan", origin, 15)) < 3
    assert post.alive
    assert ann.position.z > origin.z


def test_a_tank_crushes_at_a_crawl_and_the_thing_falls_away_from_it(make_game):
    sim, ann, origin = yard(make_game, impulse=1e9, more='topples="true"')
    post = sim.spawn("post", at=origin)
    ann.respawn("tank", at=origin + (0, 0, 6), facing=(0, 0, -1))
    ann.input.throttle = 0.4
    sim.run(until=lambda: ann.position.z < origin.z - 5, seconds=20)
    assert (post.rotation * (0, 1, 0)).z < -0.95
    assert not post.has("collider")


def test_a_blast_breaks_by_distance_and_not_through_a_wall(make_game):
    sim, _, origin = yard(make_game)
    near, far, shielded = (sim.spawn("post", at=origin + (x, 0, 0)) for x in (5, 9, -5))
    sim.create(at=origin + (-3, 2, 0)).add("collider", size=(0.3, 4, 8), surface="building")
    sim.tick(2)
    sim.explode(
        origin + (0, 0.5, 0), 10, damage=400
    )  # 206 points at the first, and 46 at the next.
    sim.tick(3)
    assert (near.alive, far.alive, shielded.alive) == (False, True, True)


def test_debris_past_the_budget_lands_too_and_all_of_it_goes(make_game):
    sim, _, origin = yard(make_game)
    for index in range(600):
        sim.spawn("post", at=origin + (index % 25 * 2 - 24, 0, index // 25 * 2 + 20))
    sim.tick(2)
    sim.explode(origin + (0, 30, 44), 100, damage=5000)
    sim.run(seconds=6)
    pieces = debris(sim)
    assert len(pieces) == 1800
    assert [one for one in pieces if abs(one.position.y - origin.y) > 0.5] == []
    up = sprawl.Vec3(0, 2, 0)
    solid = [one for one in pieces if sim.ray(one.position + up, one.position - up).entity]
    assert len(solid) == pytest.approx(1000, abs=50)  # Some lie under others.
    sim.run(seconds=22)
    assert debris(sim) == []


def find_lamp(sim, player):
    """A thin fixed post beside the player's street, found with rays."""
    route = sim.roads.tour(player.position, 150, seed=1)
    for metres in range(20, 1400):
        place = route.at(metres / 10)
        eye = place.position + (0, 3, 0)
        hit = sim.ray(eye, eye + place.direction.cross((0, 1, 0)) * 9)
        if hit and hit.surface == "object" and hit.entity is None:
            return eye, hit.position
    raise AssertionError("no post stands beside the road")


def test_broken_scenery_is_gone_stays_gone_in_a_save_and_can_be_mended(make_game, town, tmp_path):
    sim = sprawl.Simulation(make_game("", world=town))
    eye, post = find_lamp(sim, sim.players.join("Ann"))

    def stands():
        sim.tick(3)
        hit = sim.ray(eye, post + (post - eye).normalised() * 0.5)
        return hit is not None and hit.entity is None

    assert stands()
    sim.explode(post + (eye - post).normalised() * 0.5, 1.5, damage=3000)
    assert not stands()
    sim.save(tmp_path / "broken.save")
    sim.load(tmp_path / "broken.save")
    assert not stands()
    for stump in sim.entities("stump"):
        stump.destroy()
    assert stands()


def test_what_is_explosive_goes_off_before_it_breaks(make_game):
    sim, _, origin = yard(make_game)
    pump = sim.spawn("post", at=origin + (4, 0, 0))
    pump.add("explosive", radius=6, damage=400)
    beyond = sim.spawn("post", at=origin + (7, 0, 0))
    sim.tick(2)
    sim.explode(origin + (0, 1, 0), 6, damage=400)
    sim.run(seconds=1)
    assert (pump.alive, beyond.alive) == (False, False)
