from typing import Literal

import pytest
import sprawl


class Diary(sprawl.Behaviour):
    """Notes its handlers in the game's `notes`."""

    def note(self, *words):
        vars(self.sim.game).setdefault("notes", []).append(words[0] if len(words) == 1 else words)

    def on_start(self):
        self.note("start")

    def on_wake(self):
        self.note("wake")

    def on_stop(self):
        self.note("stop")

    def on_enter(self, other):
        self.note("enter", other)

    def on_leave(self, other):
        self.note("leave", other)

    def on_contact(self, contact):
        self.note("contact", contact)

    @sprawl.on("alarm")
    def hear(self, level=0):
        self.note("alarm", level)


class Counter(sprawl.Behaviour):
    count: int = 0
    breaks_at: int = -1

    def on_tick(self):
        self.count += 1
        if self.count == self.breaks_at:
            raise RuntimeError("broken on purpose")


class Everything(sprawl.Behaviour):
    flag: bool = False
    radius: float = sprawl.field(8.0, min=0, unit="m")
    words: str = ""
    way: sprawl.Vec3 = sprawl.Vec3(1, 2, 3)
    turn: sprawl.Rotation = sprawl.Rotation()
    paint: sprawl.Colour = sprawl.Colour(1, 2, 3)
    mood: Literal["calm", "cross"] = "calm"
    target: sprawl.Entity | None = None
    owner: sprawl.Player | None = None
    times: tuple[float, ...] = ()
    gates: tuple[sprawl.Entity, ...] = ()
    route: sprawl.Route | None = None


@pytest.fixture
def sim():
    return sprawl.Simulation(threads=1)


def notes(sim):
    return vars(sim.game).pop("notes", [])


def falling_box(sim, height, **fields):
    box = sim.create((0, height, 0))
    box.add("collider")
    box.add("body", awake=True, **fields)
    return box


def test_every_type_of_field_survives_a_save(sim, tmp_path):
    thing, ann = sim.create(), sim.players.join("Ann")
    values = {
        "flag": True,
        "radius": 0.1,
        "words": "мир\n<&>",
        "way": (4, 5, 6),
        "turn": (0, 1, 0, 0),
        "paint": (9, 8, 7, 6),
        "mood": "cross",
        "target": thing,
        "owner": ann,
        "times": (1.5, 2.5),
        "gates": (thing, thing),
        "route": sprawl.Route([(0, 0, 0), (3, 4, 0)]),
    }
    thing.add(Everything, **values)
    sim.save(tmp_path / "save")
    thing.add(Everything)
    assert thing[Everything].radius == 8
    sim.load(tmp_path / "save")
    assert {name: getattr(thing[Everything], name) for name in values} == values
    other = sprawl.Simulation(load=tmp_path / "save")
    assert other.entities(Everything)[0][Everything].owner.name == "Ann"


def test_fields_are_checked(sim):
    every = sim.create().add(Everything)
    with pytest.raises(ValueError, match="below 0 m"):
        every.radius = -1
    with pytest.raises(TypeError, match="gates"):
        every.gates = (1,)
    with pytest.raises(TypeError, match="nearest is 'radius'"):
        every.entity.add(Everything, radios=1)
    with pytest.raises(TypeError, match=r"Bag\.things: a field cannot be a list"):

        class Bag(sprawl.Behaviour):
            things: list[int] = []  # noqa: RUF012


def test_handlers_follow_a_life(sim, tmp_path):
    thing = sim.create()
    diary = thing.add(Diary)
    assert notes(sim) == ["start", "wake"]
    sim.save(tmp_path / "save")
    sim.load(tmp_path / "save")
    assert notes(sim) == ["wake"]
    assert thing[Diary] is not diary
    thing.add(Diary)
    assert notes(sim) == ["stop", "start", "wake"]
    thing.destroy()
    assert notes(sim) == ["stop"]


def test_a_trigger_below_a_behaviour_tells_it(sim):
    top = sim.create()
    top.add(Diary)
    sim.create(parent=top).add("trigger", size=(2, 2, 2))
    box, doomed = falling_box(sim, 3), falling_box(sim, 9)
    notes(sim)
    sim.run(until=lambda: doomed.position.y < 0)
    doomed.destroy()
    sim.tick()
    assert notes(sim) == [("enter", box), ("leave", box), ("enter", doomed), ("leave", doomed)]


def test_a_contact_has_the_speed_of_the_fall(sim):
    floor = sim.create((0, -1, 0))
    floor.add("collider", size=(9, 1, 9))
    falling_box(sim, 5, contacts=True).add(Diary)
    sim.run(1.2)
    contact = notes(sim)[2][1]
    assert contact.other == floor
    assert contact.speed == pytest.approx((2 * 9.81 * 5) ** 0.5, rel=0.05)
    assert contact.normal == pytest.approx((0, -1, 0), abs=0.01)


def test_events_pass_between_scripts_and_actions(sim):
    sim.create().add(Diary)
    sim.create().add("action", on="event", when="smoke", do="send", value="alarm")
    sim.tick()
    notes(sim)
    sim.send("alarm", level=2)
    assert notes(sim) == [("alarm", 2)]
    sim.send("smoke")
    sim.tick(3)
    assert notes(sim) == [("alarm", 0)]


def test_an_exception_stops_only_its_behaviour(sim):
    good, bad = sim.create().add(Counter), sim.create().add(Counter, breaks_at=2)
    with pytest.raises(RuntimeError, match="on purpose"):
        sim.tick(5)
    sim.tick(3)
    assert (good.count, bad.count) == (5, 2)


def test_idle_behaviours_have_no_objects(sim, tmp_path):
    for _ in range(100):
        sim.create().add(Everything)
    sim.save(tmp_path / "save")
    sim.load(tmp_path / "save")
    sim.tick()
    assert len(sim.entities(Everything)) == 100
    assert len(sim._host.cast.objects) <= 1


def test_a_placed_behaviour_sleeps_and_wakes_with_its_sector(make_game):
    main = """
        class Beacon(sprawl.Behaviour):
            period: float = 9.0
            flashes: int = 0
            starts: int = 0

            def on_start(self):
                self.starts += 1
                self.sim.every(self.period, self.flash)
                self.sim.start(watch, self.entity)

            def flash(self):
                self.flashes += 1

        async def watch(sim, entity):
            await entity.destroyed()
            sim.game.mourned = True

        class Rules(sprawl.Game):
            mourned: bool = False

            def on_join(self, player):
                player.position = (0, 0, 0)
    """
    sector = '<sector version="1"><entity id="7" at="5,5"><beacon period="1"/></entity></sector>'
    sim = sprawl.Simulation(make_game(main, {"sectors/0_0.xml": sector}))
    player = sim.players.join()
    sim.run(2.5)
    beacon = sim.find(7)
    player.position = (900, 0, 0)
    sim.run(5)
    assert not beacon.alive
    player.position = (0, 0, 0)
    sim.run(0.6)
    assert (beacon.beacon.starts, beacon.beacon.flashes, sim.game.mourned) == (1, 3, False)
    beacon.destroy()
    assert sim.game.mourned


class Armed:
    mode: Literal["safe", "live"] | None = None


class Careless(Armed, sprawl.Behaviour):
    health: int = 0

    def __init__(self):
        self.health = 100


def test_a_constructor_cannot_overwrite_a_field(sim):
    thing = sim.create()
    with pytest.raises(sprawl.Error, match="set health in on_start"):
        thing.add(Careless, health=5, mode="live")
    assert Careless in thing
    assert (thing[Careless].health, thing[Careless].mode) == (5, "live")


def test_the_game_cannot_be_lost(sim):
    entity = sim.game.entity
    with pytest.raises(sprawl.Error, match="lose the Game"):
        entity.remove("game")
    with pytest.raises(sprawl.Error, match="have a parent"):
        entity.parent = sim.create()


def test_a_misspelt_handler_is_pointed_out(capsys):
    class Slip(sprawl.Behaviour):
        def on_tik(self):
            pass

    assert "Slip.on_tik is no handler; the nearest is 'on_tick'" in capsys.readouterr().err
