"""What an account keeps of its player from one visit to the next."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from sprawl._plain import decode, encode, fit

if TYPE_CHECKING:
    from sprawl._behaviour import Behaviour
    from sprawl._players import Player

VERSION = 1


def state_of(player: Player) -> dict[str, Any]:
    """As `json` can write it. What is stored of a behaviour that was not added since stays."""
    host, behaviours = player._host, dict(player._stored.get("behaviours", {}))
    for name, cls in host.cast.classes.items():
        lasting = [field.name for field in cls._fields.values() if field.persistent]
        if lasting and host.cast.exists(player._entity.id, name):
            behaviour = host.cast.instance(player._entity.id, name)
            behaviours[name] = {key: encode(host, getattr(behaviour, key)) for key in lasting}
    position = [round(metres, 1) for metres in player.position]
    return {"version": VERSION, "position": position, "behaviours": behaviours}


def take_fields(player: Player, cls: type[Behaviour]) -> dict[str, object]:
    """Those that are stored for a behaviour, the first time that it is asked for."""
    values: dict[str, object] = {}
    for name, data in player._stored.get("behaviours", {}).pop(cls._component, {}).items():
        try:
            field = cls._fields[name]
            value = fit(decode(player._host, data), field.annotation, name)
            if not field.persistent or not field.admits(value):
                raise ValueError
            values[name] = value
        except (ValueError, TypeError, LookupError):
            label = f"{cls.__name__}.{name} of {player.name!r}"
            print(f"warning: {label} no longer fits, so {data!r:.60} is dropped", file=sys.stderr)
    return values
