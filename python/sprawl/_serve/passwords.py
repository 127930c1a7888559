"""Passwords as they are stored: Argon2id, in the PHC string format. Each call takes 30 ms or so."""

import base64
import hmac
import os
import re

import _sprawl

KIBIBYTES, PASSES = 19_456, 2
SHORTEST, LONGEST = 8, 256  # Characters.


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode().rstrip("=")


def _stored_form(password: str, salt: bytes, kibibytes: int, passes: int) -> str:
    key = _sprawl.argon2id(password, salt, kibibytes, passes)
    return f"$argon2id$v=19$m={kibibytes},t={passes},p=1${_text(salt)}${_text(key)}"


def hashed(password: str) -> str:
    return _stored_form(password, os.urandom(16), KIBIBYTES, PASSES)


def matches(password: str, stored: str | None) -> bool:
    """With nothing stored it takes as long, so the wait does not tell which names exist."""
    parts = re.fullmatch(r"\$argon2id\$v=19\$m=(\d{1,7}),t=(\d\d?),p=1\$(.{22})\$.+", stored or "")
    if stored is None or parts is None:
        hashed(password)
        return False
    again = _stored_form(password, base64.b64decode(parts[3] + "=="), int(parts[1]), int(parts[2]))
    return hmac.compare_digest(again.encode(), stored.encode())
