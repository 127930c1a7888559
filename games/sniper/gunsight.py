"""The zoomed view, and the marks that help to lay the gun."""

import sprawl

ZOOMS = (4.0, 8.0, 16.0)
RANGES = (200, 400, 600)  # Metres, that have a mark below the centre.
SHELL_SPEED = 600.0  # Metres a second, as in prefabs/battle_shell.xml.
GRAVITY = sprawl.Vec3(0, -9.81, 0)
FARTHEST = 800.0  # Metres.


def fall_of_shot(tank: sprawl.Entity) -> sprawl.Hit | None:
    """What a shell would hit, if it were fired now."""
    muzzle = tank.find("muzzle") or tank
    start, velocity = muzzle.position, muzzle.forward * SHELL_SPEED
    last = start
    for part in range(1, 9):
        seconds = part / 8 * FARTHEST / SHELL_SPEED
        point = start + velocity * seconds + GRAVITY * (seconds * seconds / 2)
        if hit := tank.sim.ray(last, point, ignore=tank):
            return hit
        last = point
    return None


def on_screen(camera: sprawl.Camera, point: sprawl.Vec3) -> tuple[float, float] | None:
    """Where a point is in the interface, unless it is far outside it."""
    spot = camera.to_screen(point)
    return spot if spot and max(map(abs, spot)) < 5000 else None


class Gunsight:
    def __init__(self, client: sprawl.Client) -> None:
        self.client = client
        self.screen = client.ui.load("gunsight.xml")
        self.zoom = 1  # Of ZOOMS.
        self.shown: float | None = None  # The camera's zoom; 0 from outside.

    def step_zoom(self) -> None:
        self.zoom = (self.zoom + 1) % len(ZOOMS)

    def update(self, tank: sprawl.Entity | None) -> None:
        """With no tank to fight in, it hides."""
        camera, screen = self.client.camera, self.screen
        screen.visible = tank is not None
        zoom = ZOOMS[self.zoom] if tank and self.client.actions.held("aim") else 0
        if zoom and zoom != self.shown:
            camera.sight(zoom)
        elif not zoom and camera.mode in ("sight", "fixed"):
            camera.chase()
        self.shown = zoom
        if tank is None:
            return
        screen["scope"].visible = camera.mode == "sight"
        if screen["scope"].visible:
            self.update_scope(tank, zoom)
        gun = tank.weapon
        screen["reload"].value = 1 - gun.ready_in / gun.reload
        screen["reload"].visible = gun.ready_in > 0
        self.mark_fall(tank)

    def update_scope(self, tank: sprawl.Entity, zoom: float) -> None:
        camera, screen = self.client.camera, self.screen
        eye, forward = camera.position, camera.forward
        hit = tank.sim.ray(eye, eye + forward * FARTHEST, ignore=tank)
        screen["range"].fill(metres=f"{hit.distance:.0f}" if hit else "—")
        screen["zoom"].text = f"{zoom:.0f}×"
        centre = camera.to_screen(eye + forward * 100)
        for metres in RANGES:
            drop = GRAVITY * ((metres / SHELL_SPEED) ** 2 / 2)
            if centre and (spot := camera.to_screen(eye + forward * metres + drop)):
                screen[f"mark_{metres}"].offset = (0, spot[1] - centre[1])

    def mark_fall(self, tank: sprawl.Entity) -> None:
        ring, hit = self.screen["fall"], fall_of_shot(tank)
        spot = on_screen(self.client.camera, hit.position) if hit else None
        ring.visible = spot is not None
        if hit and spot:
            target = hit.entity.root if hit.entity else None
            live = target and target.has("turret") and target.health.state != "wrecked"
            ring.offset = (spot[0] - 9, spot[1] - 9)
            ring.border = "bad" if live else "good" if tank.weapon.ready_in == 0 else "muted"
