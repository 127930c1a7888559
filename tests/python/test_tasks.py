import json
import math

import pytest
import sprawl


class Log(sprawl.Behaviour):
    lines: tuple[str, ...] = ()

    async def count_down(self, left):
        while left:
            self.sim.checkpoint(left=left)
            await self.sim.seconds(1)
            left -= 1
            note(self.sim, f"left {left}")

    async def vanish(self):
        self.entity.destroy()
        await self.sim.ticks(1)
        note(self.sim, "still here")


def note(sim, line):
    sim.players[0][Log].lines += (f"{line} at {sim.time:g}",)


def lines(sim):
    return list(sim.players[0][Log].lines)


@pytest.fixture
def sim():
    made = sprawl.Simulation(threads=1)
    made.players.join().add(Log)
    return made


async def nap(sim, seconds, answer=None):
    await sim.seconds(seconds)
    return answer


async def mission(sim, stage=0):
    for stage in range(stage, 3):  # noqa: B020
        sim.checkpoint(stage=stage)
        sim.after(1.5, note, f"hint {stage}")
        await sim.seconds(2)
        note(sim, f"stage {stage}")


async def chain(sim):
    note(sim, await sim.start(nap, 1, "woken"))
    note(sim, await sim.first(sim.seconds(5), sim.event("bell"), sim.until(lambda: False)))
    await sim.until(lambda: sim.time >= 4)
    return "end"


async def divide(sim, by):
    await sim.until(lambda: sim.ticks_run > 2 and 1 / by)


async def spin(sim):
    for _ in range(5000):
        await sim.until(lambda: True)


def test_waits_end_on_simulation_time(sim):
    task = sim.start(chain)
    sim.run(2)
    sim.send("bell", rings=3)
    sim.run(until=lambda: task.done)
    assert lines(sim) == ["woken at 1", "(1, {'rings': 3}) at 2"]
    assert (task.result, sim.time) == ("end", 4)


def test_waits_that_are_over_at_once_take_no_time(sim):
    assert sim.start(spin).done


def test_a_load_goes_on_from_the_checkpoint(sim, tmp_path):
    sim.start(mission)
    sim.players[0][Log].start(sim.players[0][Log].count_down, 4)
    sim.every(2.25, note, "bell")
    sim.run(2.5)
    sim.save(tmp_path / "save")
    drawn = sim.random.random()
    other = sprawl.Simulation(load=tmp_path / "save")
    assert other.random.random() == drawn
    before = len(lines(other))
    other.run(2.25)
    assert sorted(lines(other)[before:]) == [
        "bell at 4.5",
        "hint 1 at 4",
        "left 0 at 4.5",
        "left 1 at 3.5",
        "stage 1 at 4.5",
    ]


def test_cancelling_ends_a_task_and_a_timer(sim):
    jobs = [sim.start(mission), sim.every(1, note, "bell")]
    sim.run(1)
    for job in jobs:
        job.cancel()
    sim.run(5)
    assert lines(sim) == ["bell at 1", "hint 0 at 1.5"]


def test_a_task_ends_with_its_behaviour(sim):
    log = sim.create().add(Log)
    tasks = [log.start(log.count_down, 3), log.start(log.vanish)]
    sim.run(5)
    assert [task.done for task in tasks] == [True, True]
    assert lines(sim) == []


def test_a_mistake_in_a_condition_stops_only_its_task(sim):
    sim.start(divide, 0)
    good = sim.start(divide, 1)
    with pytest.raises(ZeroDivisionError):
        sim.tick(5)
    assert good.done
    sim.tick(5)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda sim: sim.after(1, lambda sim: None), "could not name"),
        (lambda sim: sim.start(nap(sim, 1)), "pass the function"),
        (lambda sim: sim.start(note, "x"), "async"),
        (lambda sim: sim.start(nap), "missing"),
        (lambda sim: sim.start(nap, 1, {1, 2}), "no plain value"),
        (lambda sim: sim.start(nap, 1, [math.nan]), "finite"),
        (lambda sim: sim.seconds(-1), "from 0"),
        (lambda sim: sim.checkpoint(a=1), "only a task"),
    ],
)
def test_what_could_not_be_saved_is_refused_at_once(sim, call, words):
    with pytest.raises((TypeError, ValueError, sprawl.Error), match=words):
        call(sim)


def test_a_save_cannot_name_code_outside_the_game(make_game, tmp_path, capsys):
    game = make_game("from os import mkdir\nfrom shutil import rmtree")
    sim = sprawl.Simulation(game)
    scripts = {"version": 1, "seed": 1, "random": sim.random.getstate(), "game": 0}
    names = ["os:mkdir", "main:mkdir", "main:rmtree", "main:sprawl.Simulation"]
    jobs = [{"function": n, "arguments": {}, "owner": None, "ticks": 1, "period": 0} for n in names]
    text = json.dumps(scripts | {"players": [], "visitors": [], "jobs": jobs})
    sim._host.native.save(bytes(tmp_path / "save"), text)
    sim.load(tmp_path / "save")
    sim.tick(2)
    assert capsys.readouterr().err.count("is no longer in the game's code") == len(names)


@pytest.mark.parametrize(("text", "words"), [("[", "damaged"), ('{"version":9}', "format is 9")])
def test_a_bad_save_changes_nothing(sim, tmp_path, text, words):
    sim._host.native.save(bytes(tmp_path / "save"), text)
    task = sim.start(nap, 1)
    with pytest.raises(sprawl.Error, match=words):
        sim.load(tmp_path / "save")
    sim.run(1)
    assert task.done


def save_now(sim, path):
    sim.save(path)
    note(sim, "asked")


def test_a_scripts_save_waits_for_the_end_of_the_tick(sim, tmp_path):
    sim.after(1, save_now, str(tmp_path / "save"))
    sim.run(1)
    assert lines(sprawl.Simulation(load=tmp_path / "save")) == ["asked at 1"]
