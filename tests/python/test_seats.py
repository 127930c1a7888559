"""Getting in and out of vehicles, and what a client makes of a player on foot."""

import pytest
import sprawl
from sprawl import Vec3

FLOOR = 300.0
NORTH = Vec3(0, 0, -1)
RULES = """
    class Rules(sprawl.Game):
        news: tuple[str, ...] = ()

        def on_join(self, player):
            player.respawn("person", at=(-2.5, 300, 0), facing=(0, 0, -1))

        @sprawl.on("boarded")
        def boarded(self, person, vehicle):
            self.news += (f"in {vehicle.id}",)

        @sprawl.on("alighted")
        def alighted(self, person, vehicle):
            self.news += (f"out {vehicle.id}",)

        @sprawl.on("locked_out")
        def locked_out(self, person, vehicle):
            self.news += ("locked",)

        @sprawl.on("run_over")
        def run_over(self, person, vehicle, speed):
            self.news += (f"hit at {speed:.0f}",)
"""


def block(sim, centre, size):
    sim.create(Vec3(0, FLOOR, 0) + centre).add("collider", size=size)


def stage(folder):
    sim = sprawl.Simulation(folder)
    block(sim, (0, -0.5, 0), (400, 1, 400))
    sim.players.join()
    return sim


@pytest.fixture
def sim(make_game):
    return stage(make_game(RULES))


@pytest.fixture
def player(sim):
    return sim.players[0]


def park(sim, prefab="sedan", x=0):
    vehicle = sim.spawn(prefab, at=(x, FLOOR, 0), facing=NORTH)
    sim.tick(10)
    return vehicle


def tap(player, action="enter"):
    player.input.hold(action)
    player.sim.tick()
    player.input.hold(action, False)
    player.sim.tick()


@pytest.mark.parametrize("prefab", ["sedan", "pickup", "bus", "motorcycle", "tank"])
def test_a_player_gets_in_drives_and_gets_out(sim, player, prefab):
    vehicle, person = park(sim, prefab), player.body
    assert person.vehicle_in_reach == vehicle
    tap(player)
    assert (player.body, player.character, vehicle.driver) == (vehicle, person, person)
    assert (person.seated_in, person.player, vehicle.player) == (vehicle, player, player)
    player.input.throttle = 1
    sim.tick(120)
    assert vehicle.position.z < -2
    assert (person.position - vehicle.find("seat_0").position).length < 1e-3
    player.input.throttle = 0
    vehicle.velocity = (0, 0, 0)
    sim.tick(60)
    tap(player)
    sim.tick(30)
    assert (player.body, person.parent, vehicle.player) == (person, None, None)
    assert person.character.stance == "standing"
    assert person.position.x < vehicle.position.x - 0.6
    assert person.position.y == pytest.approx(FLOOR, abs=0.03)
    assert sim.game.news == (f"in {vehicle.id}", f"out {vehicle.id}")


def test_a_vehicle_out_of_reach_or_behind_a_wall_is_not_entered(sim, player):
    park(sim, x=3)
    assert player.body.vehicle_in_reach is None
    park(sim)
    block(sim, (-1.5, 1, 0), (0.2, 3, 9))
    sim.tick()
    tap(player)
    assert player.body == player.character


def test_a_blocked_door_means_the_other_side_and_no_room_means_the_roof(sim, player):
    car, person = park(sim), player.body
    person.enter(car)
    block(sim, (-1.3, 2, 0), (0.4, 4, 30))
    sim.tick(2)
    person.leave()
    assert person.position.x > 1
    person.enter(car)
    for centre, size in ((1.3, 0), (0.4, 30)), ((0, 2.6), (9, 0.4)), ((0, -2.6), (9, 0.4)):
        block(sim, (centre[0], 2, centre[1]), (size[0], 4, size[1]))
    sim.tick(2)
    person.leave()
    sim.tick(60)
    assert abs(person.position.x) < 0.9
    assert person.position.y > FLOOR + 1


def test_a_lock_keeps_a_player_out_and_the_alarm_goes_off(sim, player):
    car = park(sim)
    car.add("vehicle_state", locked=True, alarm="armed")
    tap(player)
    assert (car.driver, car.vehicle_state.alarm, sim.game.news) == (None, "sounding", ("locked",))
    car.vehicle_state.locked = False
    tap(player)
    assert (player.body, car.vehicle_state.engine) == (car, "running")


def test_a_driver_is_pulled_out_and_passengers_fill_the_other_seats(sim, player):
    car = park(sim)
    owner, *others = (sim.spawn("person", at=(9 + x, FLOOR, 0)) for x in range(5))
    assert owner.enter(car)
    assert [other.enter(car, passenger=True) for other in others] == [True, True, True, False]
    sim.tick(30)
    tap(player)
    assert car.riders == [player.character, *others[:3]]
    assert (owner.seated_in, owner.character.stance) == (None, "down")


def test_a_second_player_rides_along_and_outlasts_the_first(sim, player):
    car = park(sim)
    tap(player)
    friend = sim.players.join("Bob")
    sim.tick(2)
    tap(friend)
    assert (friend.body.seated_in, friend.body.player, player.body) == (car, friend, car)
    sim.players.leave(player)
    sim.tick(30)
    assert (car.alive, friend.body.character.stance) == (False, "standing")


def test_a_vehicle_with_no_seats_can_be_entered(sim, player):
    car = park(sim)
    for index in range(4):
        car.find(f"seat_{index}").destroy()
    tap(player)
    assert (player.body, car.driver.parent.seat.hidden) == (car, True)


def test_leaving_at_speed_is_a_tumble_and_a_crash_unseats_a_motorcyclist(sim, player):
    person = player.body
    person.enter(park(sim))
    player.input.throttle = 1
    sim.tick(180)
    tap(player)
    assert person.character.stance == "down"
    assert person.velocity.z < -5
    block(sim, (20, 0.4, -60), (9, 0.8, 1))
    person.enter(park(sim, "motorcycle", x=20))
    for _ in range(400):
        sim.tick()
        if player.body == person:
            break
    sim.tick(30)
    assert (person.character.stance, person.position.z < -60) == ("down", True)


def test_a_fast_car_runs_a_person_over_and_a_creeping_one_pushes(sim, player):
    player.position = (0, FLOOR, -3)
    car = park(sim)
    for _ in range(120):
        car.velocity = (0, 0, -1)
        sim.tick()
    assert (player.body.character.stance, player.position.z < -3.8) == ("standing", True)
    player.position = car.position + NORTH * 5
    for _ in range(20):
        car.velocity = (0, 0, -12)
        sim.tick()
    assert sim.game.news == ("hit at 12",)
    assert player.body.character.limp


def test_a_rider_and_its_vehicle_sleep_wake_and_save_as_one(sim, player, tmp_path):
    car, rider = park(sim), sim.spawn("person")
    rider.enter(car)
    player.body.enter(park(sim, x=-6))
    sim.tick(40)
    sim.save(tmp_path / "seated.save")
    sim.load(tmp_path / "seated.save")
    assert (car.driver, player.body.driver) == (rider, player.character)

    def go(x):
        player.position = (x, FLOOR, 0)
        sim.tick(30)

    go(900)
    assert (car.alive, rider.alive) == (False, False)
    go(-6)
    assert car.driver == rider
    assert rider.leave()
    sim.tick(2)
    go(900)
    assert not rider.alive
    go(-6)
    assert (rider.seated_in, rider.character.stance) == (None, "standing")


def test_a_player_may_start_seated_and_one_with_no_character_cannot_leave(sim, player):
    car = player.respawn("sedan", at=(0, FLOOR, 0), facing=NORTH)
    tap(player)
    assert (player.body, player.character) == (car, None)
    assert not sim.spawn("person").enter(car)
    car = player.respawn("sedan", at=(0, FLOOR, 0), facing=NORTH, driver="person")
    assert (player.body, player.character) == (car, car.driver)
    tap(player)
    assert player.body.has("character")


def test_misuse_is_named(sim, player):
    car = park(sim)
    with pytest.raises(sprawl.Error, match="only a person"):
        car.enter(car)
    with pytest.raises(sprawl.Error, match="only a vehicle"):
        player.body.enter(sim.create())
    with pytest.raises(ValueError, match="must not be zero"):
        player.input.aim = (0, 0, 0)
    player.body.enter(car)
    with pytest.raises(ValueError, match="a seated person cannot be moved"):
        player.character.teleport((0, 0, 0))
    with pytest.raises(sprawl.Error, match="'sedan' cannot be a driver"):
        player.respawn(driver="sedan")
    assert player.body == car


def test_a_player_starts_beside_the_road(make_game, town):
    sim = sprawl.Simulation(make_game("", world=town))
    player = sim.players.join()
    for seed in range(4):
        lane = sim.roads.start(seed).position
        person = player.respawn("person", at=lane)
        sim.tick(10)
        assert person.character.stance == "standing"
        assert (sim.roads.nearest(person.position).position - person.position).length > 2


def test_the_keys_move_a_player_as_the_camera_sees_it(sim, player):
    client = sprawl.Client.open(player)
    start = player.position
    client.camera.point_at(start + Vec3(100, 0, 0))
    client.step(60, hold=["throttle", "walk"])
    assert tuple(player.position - start) == pytest.approx((1.55, 0, 0), abs=0.1)
    assert client.camera.position.x < player.position.x - 3
    block(sim, (player.position.x - 1.5, 2, 0), (0.2, 4, 9))
    client.step(2)
    assert client.camera.position.x > player.position.x - 1.4


@pytest.mark.parametrize("zoom", [None, 8])
def test_a_gun_comes_to_point_at_the_middle_of_the_picture(sim, player, zoom):
    player.body.enter(tank := park(sim, "tank"))
    block(sim, (40, 3, -40), (4, 6, 4))
    client = sprawl.Client.open(player)
    client.step(40)
    target = Vec3(38, FLOOR + 2, -39)
    client.camera.point_at(target)
    if zoom:
        client.camera.sight(zoom)
    client.step(150)
    barrel = tank.find("barrel")
    assert (
        sim.ray(barrel.position, barrel.position + barrel.forward * 99, ignore=tank).position
        - target
    ).length < 0.4
    assert client.camera.mode == ("sight" if zoom else "chase")


def test_a_games_own_action_stands_in_and_a_race_hears_of_no_new_ones(make_game, plain):
    game = f"""<game version="1" name="Test" world="{plain}">
        <action name="jump" keys="j"/></game>"""
    player = stage(make_game("", {"game.xml": game})).players[0]
    client = sprawl.Client.open(player)
    assert client.actions.names[-2:] == ["console", "jump"]
    player.respawn("person", at=(0, FLOOR, 0), facing=NORTH)
    assert (client.actions.key("jump"), client.actions.key("enter")) == ("J", "F")
    assert client.actions.names.count("jump") == client.actions.names.count("fire") == 1
    client.step(5)
    client.step(15, hold=["jump"])
    assert player.position.y > FLOOR + 0.5


@pytest.mark.parametrize("metres", [6, 40])
def test_a_shot_over_the_shoulder_hits_who_is_in_the_middle_of_the_picture(sim, player, metres):
    sim.spawn("rifle", parent=player.body)
    target = sim.spawn("person", at=player.position + Vec3(metres, 0, -3))
    client = sprawl.Client.open(player)
    for _ in range(2):
        client.step(30, hold=["aim"])
        client.camera.point_at(target.position + Vec3(0, 1.2, 0))
    client.step(25, hold=["aim", "fire"])
    assert target.health.points < 100
