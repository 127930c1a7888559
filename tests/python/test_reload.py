import pytest
import sprawl

MAIN = """
    from tuning import STEP

    class Counter(sprawl.Behaviour):
        count: int = 0
        {field}

        def on_tick(self):
            self.count += {step}

    async def mission(sim, done=0):
        sim.game.starts += 1
        for done in range(done, 9):
            sim.checkpoint(done=done)
            await sim.seconds({wait})
            sim.game.total += STEP

    class Rules(sprawl.Game):
        starts: int = 0
        total: int = 0

        def on_start(self):
            self.sim.start(mission)
"""


@pytest.fixture
def edit(make_game):
    def write(field="", step="1", wait=1, tuning="STEP = 1"):
        return make_game(MAIN.format(field=field, step=step, wait=wait), {"tuning.py": tuning})

    return write


def test_old_and_new_entities_run_the_new_code_with_their_state(edit):
    sim = sprawl.Simulation(edit())
    old = sim.create().add("counter")
    old.scribble = "kept"
    sim.tick(5)
    edit(field="pace: int = 100", step="self.pace")
    sim.reload()
    new = sim.create().add("counter", pace=7)
    sim.tick()
    assert (old.count, old.scribble, new.count) == (105, "kept", 7)


def test_a_task_starts_again_only_if_its_own_code_has_changed(edit):
    sim = sprawl.Simulation(edit())
    sim.run(2.5)
    edit(field="\n\n", tuning="STEP = 10")
    sim.reload()
    sim.run(1)
    assert (sim.game.starts, sim.game.total) == (1, 12)
    edit(wait=0.25, tuning="STEP = 10")
    sim.reload()
    sim.run(9)
    assert (sim.game.starts, sim.game.total) == (2, 72)


def test_a_broken_edit_is_reported_once_and_the_old_code_goes_on(edit, monkeypatch):
    monkeypatch.setattr("sprawl._host.WATCH_SECONDS", 0)
    sim = sprawl.Simulation(edit())
    counter = sim.create().add("counter")
    edit(step="2", tuning="STEP = 1\nSTEP = = 2")
    with pytest.raises(sprawl.Error, match=r'tuning.py", line 2'):
        sim._host.take_edits()
    assert sim._host.take_edits() is None
    sim.tick()
    edit(step="10")
    assert "tuning.py" in sim._host.take_edits()
    sim.tick()
    assert counter.count == 11


def test_a_reload_revives_what_has_failed(edit):
    sim = sprawl.Simulation(edit(step="1 / 0"))
    counter = sim.create().add("counter")
    with pytest.raises(ZeroDivisionError):
        sim.tick()
    edit()
    sim.reload()
    sim.tick(3)
    assert counter.count == 3


def test_simulations_share_no_module(make_game):
    main = """
        SEEN = []
        class Rules(sprawl.Game):
            def on_start(self):
                SEEN.append(self)
                self._seen = len(SEEN)
    """
    game = make_game(main)
    assert [sprawl.Simulation(game).game._seen for _ in range(2)] == [1, 1]


def test_a_waiting_method_can_call_super_after_a_reload(make_game):
    main = """
        class Base(sprawl.Game):
            def greet(self):
                return "hello"

        class Rules(Base):
            heard: str = ""

            async def on_start(self):
                await self.sim.ticks(2)
                self.heard = super().greet()
    """
    sim = sprawl.Simulation(make_game(main))
    sim.tick()
    sim.reload()
    sim.tick()
    assert sim.game.heard == "hello"


def test_a_field_of_another_type_goes_back_to_its_default(edit, capsys):
    sim = sprawl.Simulation(edit(field="tags: str = ''"))
    counter = sim.create().add("counter", tags="old")
    edit(field="tags: tuple[str, ...] = ('new',)")
    sim.reload()
    assert counter.tags == ("new",)
    assert "Counter.tags cannot be 'old'" in capsys.readouterr().err
