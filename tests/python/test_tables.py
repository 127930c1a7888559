import numpy as np
import pytest
import sprawl


class Balloon(sprawl.Behaviour):
    lift: float = sprawl.field(1.0, min=0)
    pops: int = 0
    tied: bool = False
    label: str = ""


@pytest.fixture
def sim():
    made = sprawl.Simulation(threads=1)
    for index in range(5):
        made.create((index, 0, 0)).add(Balloon, lift=index)
    return made


def test_columns_are_written_back(sim):
    with sim.table(Balloon) as balloons:
        balloons.position[:, 1] += balloons.lift
        balloons.pops += 2
        balloons["balloon.tied"] = balloons.lift > 2
        balloons.rotation[:] = (0, 2, 0, 0)
        assert sorted(one.position.x for one in balloons.entities(balloons.tied)) == [3, 4]
    for entity in sim.entities(Balloon):
        x, y, _ = entity.position
        assert (y, entity[Balloon].pops, entity[Balloon].tied) == (x, 2, x > 2)
        assert entity.forward == pytest.approx((0, 0, 1))


@pytest.mark.parametrize(("column", "value"), [("position", np.nan), ("lift", -1), ("rotation", 0)])
def test_one_bad_number_refuses_the_lot(sim, column, value):
    before = sim.state_hash
    balloons = sim.table(Balloon)
    balloons.pops += 1
    balloons[column][3] = value
    with pytest.raises(ValueError, match=column), balloons:
        pass
    assert sim.state_hash == before


def test_only_changed_rows_are_written(sim):
    with sim.table(Balloon) as balloons:
        kept, gone, changed = balloons.entities([0, 1, 2])
        balloons.lift[1:3] = 7
        kept[Balloon].lift = 9
        gone.destroy()
    assert (kept[Balloon].lift, changed[Balloon].lift) == (9, 7)
    with pytest.raises(sprawl.Error, match="written back"):
        _ = balloons.lift


def test_a_column_moves_bodies_too(sim):
    box = sim.entities(Balloon)[0]
    box.add("collider")
    box.add("body")
    sim.tick()
    with sim.table(Balloon, "body") as boxes:
        boxes.position = (50, 0, 0)
        boxes.velocity = (6, 0, 0)
    sim.run(0.5)
    assert box.position.x == pytest.approx(53, abs=0.1)


def test_a_wrong_column_is_named(sim):
    with pytest.raises(AttributeError, match="nearest is 'lift'"):
        _ = sim.table(Balloon).loft
    with pytest.raises(TypeError, match="does not hold numbers"):
        _ = sim.table(Balloon).label


def test_a_games_system_runs_in_each_tick_until_it_fails(make_game):
    main = """
        class Balloon(sprawl.Behaviour):
            lift: float = 2.0

        @sprawl.system(Balloon)
        def rise(sim, balloons):
            balloons.position[:, 1] += balloons.lift * sprawl.TICK_SECONDS
            if sim.time > 1:
                balloons.position[0] = float("nan")
    """
    sim = sprawl.Simulation(make_game(main))
    balloon = sim.create((0, 0, 0))
    balloon.add("balloon")
    with pytest.raises(ValueError, match="nan"):
        sim.run(2)
    sim.run(1)
    assert balloon.position.y == pytest.approx(2, abs=1e-4)


def test_a_child_and_its_parent_each_move_once(sim):
    first, *_, last = balloons = sorted(sim.entities(Balloon), key=lambda one: one.position.x)
    first.parent = last
    with sim.table(Balloon) as table:
        table.position[:, 0] += 1
    assert [one.position.x for one in balloons] == pytest.approx([1, 2, 3, 4, 5])
