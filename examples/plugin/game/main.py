"""A windmill in the road. Its `rotor` and its models come from the plug-in; M is its brake."""

import sprawl


class Rules(sprawl.Game):
    def on_join(self, player: sprawl.Player) -> None:
        player.respawn()
        if (car := player.body) and not self.sim.entities("rotor"):
            ahead = car.forward
            right = sprawl.Vec3(-ahead.z, 0, ahead.x)
            self.sim.spawn("windmill", at=car.position + ahead * 30 - right * 4, facing=ahead * -1)

    def on_tick(self) -> None:
        if any(player.input.pressed("mill") for player in self.sim.players):
            for sails in self.sim.entities("rotor"):
                sails["rotor"].braked = not sails["rotor"].braked
