"""What a player may be called."""

import unicodedata

LONGEST = 32  # Characters.
LONGEST_KEY = 64
JOINER = "\u200d"  # Within an emoji.


def key_of(name: str) -> str:
    """Names that differ only in case or in how their letters are composed are one name."""
    return unicodedata.normalize("NFKC", name.replace(JOINER, "").casefold()).strip()


def is_name(name: str) -> bool:
    return (
        len(name) <= LONGEST
        and 0 < len(key_of(name)) <= LONGEST_KEY
        and name == name.strip()
        and name.replace(JOINER, "").isprintable()
        and "\ufffd" not in name
    )
