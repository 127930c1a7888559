"""The weapons that a player carries. Each is a prefab with a `weapon`, held while on foot."""

from typing import NamedTuple

import sprawl


class Arm(NamedTuple):
    name: str
    prefab: str
    ammo: int


ARMS = (
    Arm("unarmed", "", 0),
    Arm("pistol", "pistol", 120),
    Arm("rifle", "rifle", 300),
    Arm("grenade", "held_grenade", 20),
    Arm("launcher", "launcher", 10),
    Arm("molotov", "held_molotov", 10),
    Arm("tear_gas", "held_tear_gas", 10),
    Arm("remote_charge", "held_remote_charge", 10),
)
FULL = tuple(float(arm.ammo) for arm in ARMS)


class Armoury(sprawl.Behaviour):
    chosen: int = sprawl.field(0, visible="owner", persistent=True)
    stock: tuple[float, ...] = sprawl.field(FULL, visible="owner")  # Rounds, as `ARMS` is ordered.
    held: sprawl.Entity | None = sprawl.field(None, visible="owner")
    charges: tuple[sprawl.Entity, ...] = sprawl.field((), visible="server")

    @property
    def arm(self) -> Arm:
        return ARMS[self.chosen]

    @property
    def rounds(self) -> int:
        if self.held and self.held.alive:
            return int(self.held["sprawl.weapon"].ammo)
        return int(self.stock[self.chosen])

    def heed_buttons(self) -> None:
        controls = self.player.input
        if step := controls.pressed("next_weapon") - controls.pressed("last_weapon"):
            self.put_away()
            self.chosen = (self.chosen + step) % len(ARMS)
            self.draw()
        if controls.pressed("detonate"):
            for charge in self.charges:
                if charge.alive:
                    charge.detonate(by=self.player)
            self.charges = ()
        horn, body = controls.held("horn"), self.player.body
        if horn != self._hooting and body and body.has("sprawl.vehicle_state"):
            body.vehicle_state.horn = self._hooting = horn

    _hooting = False

    def draw(self) -> None:
        person = self.player.character
        if self.arm.prefab and person and not person.seated_in and not self.held:
            rounds = self.rounds
            self.held = self.sim.spawn(self.arm.prefab, parent=person)
            self.held["sprawl.weapon"].ammo = rounds

    def put_away(self) -> None:
        if self.held and self.held.alive:
            stock = list(self.stock)
            stock[self.chosen] = self.rounds
            self.stock = tuple(stock)
            self.held.destroy()
        self.held = None

    def restock(self) -> None:
        self.put_away()
        self.stock = FULL
        self.draw()

    def got_out(self, vehicle: sprawl.Entity) -> None:
        if vehicle.has("sprawl.vehicle_state"):
            vehicle.vehicle_state.horn = False
        self.draw()

    def note_charge(self, charge: sprawl.Entity) -> None:
        self.charges = (*(one for one in self.charges if one.alive), charge)
