"""What an account keeps of its player from one visit to the next."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from sprawl._plain import decode, encode, fit

if TYPE_CHECKING:
    from sprawl._behaviour import Behaviour
    from sprawl._players import Player

VERSION = 1


def put_by(player: Player, cls: type[Behaviour]) -> bool:
    """Notes the persistent fields of that behaviour. False if the player has none such."""
    host, name = player._host, cls._component
    lasting = [field.name for field in cls._fields.values() if field.persistent]
    if not (lasting and host.cast.exists(player._entity.id, name)):
        return False
    behaviour = host.cast.instance(player._entity.id, name)
    values = {key: encode(host, getattr(behaviour, key)) for key in lasting}
    player._stored.setdefault("behaviours", {})[name] = values
    return True


def state_of(player: Player) -> dict[str, Any]:
    """As `json` can write it. What is noted of a behaviour that the player lacks stays."""
    for cls in player._host.cast.classes.values():
        put_by(player, cls)
    behaviours = player._stored.get("behaviours", {})
    position = [round(metres, 1) for metres in player.position]
    return {"version": VERSION, "position": position, "behaviours": behaviours}


def kept_fields(player: Player, cls: type[Behaviour]) -> dict[str, object]:
    """Those that are noted for a behaviour."""
    values: dict[str, object] = {}
    for name, data in player._stored.get("behaviours", {}).get(cls._component, {}).items():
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
