"""The certificate that each server has shown before, which it must show again."""

import json
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl._folders import user_folder

VERSION = 1


class ChangedCertificateError(Error):
    pass


def check_pin(address: str, fingerprint: str, trust: bool) -> None:
    """Remembers the first, and with `trust` a new one."""
    file = user_folder("XDG_CONFIG_HOME", ".config") / "known_servers.json"
    try:
        stored: Any = json.loads(file.read_bytes()) if file.exists() else {"version": VERSION}
        if stored["version"] > VERSION:
            raise Error(f"{file}: version {stored['version']} needs a newer engine")
        known = stored.setdefault("servers", {}).get(address)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Error(f"{file}: cannot read it, so mend or delete it: {error}") from None
    if known not in (None, fingerprint) and not trust:
        raise ChangedCertificateError(
            f"{address} has another certificate than before, so someone may be posing as it. "
            f"If its operator confirms the fingerprint {fingerprint}, join with --trust."
        )
    if known != fingerprint:
        stored["servers"][address] = fingerprint
        _sprawl.replace_file(file, json.dumps(stored, indent=2) + "\n")
