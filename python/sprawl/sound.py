"""Sounds, music and ambience, which a client plays through `client.sound`."""

import enum
from typing import Final

import _sprawl

from sprawl._checks import flag, text
from sprawl._entity import Entity
from sprawl._maths import Point, finite, vector

__all__ = ["AUTOMATIC", "GROUPS", "Automatic", "Sound", "Voice"]

GROUPS: Final = ("master", "music", "ambience", "effects", "vehicles", "interface")
"""The volume groups. Each sound is in one of the last five, and `master` scales them all."""


class Automatic(enum.Enum):
    """The type of `AUTOMATIC`."""

    AUTOMATIC = enum.auto()


AUTOMATIC: Final = Automatic.AUTOMATIC
"""As music or ambience, lets `sounds.xml` and the land choose again."""

_LOOPS_REMEMBERED = 8192  # Twice as many as can play.


class Voice:
    """A sound that `Sound.play` has started. Once it has ended, changing it does nothing."""

    __slots__ = ("_at", "_audio", "_entity", "_id", "_pitch", "_position", "_volume")

    def __init__(
        self, audio: _sprawl.Audio, at: Point | Entity | None, volume: float, pitch: float
    ) -> None:
        self._audio = audio
        self._id = 0
        self._volume, self._pitch = finite(volume, "volume"), finite(pitch, "pitch")
        self._position: Point | None = None
        self._entity = 0
        self.at = at

    def _tune(self, volume: float, pitch: float, position: Point | None, entity: int) -> None:
        self._audio.tune(self._id, _sprawl.Tuning(volume, pitch, position, entity))
        self._volume, self._pitch, self._position, self._entity = volume, pitch, position, entity

    @property
    def volume(self) -> float:
        """A factor on its amplitude, from 0 to 4."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._tune(finite(volume, "volume"), self._pitch, self._position, self._entity)

    @property
    def pitch(self) -> float:
        """A factor on its speed, from 0.05 to 8. At 2 it is an octave higher."""
        return self._pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        self._tune(self._volume, finite(pitch, "pitch"), self._position, self._entity)

    @property
    def at(self) -> Point | Entity | None:
        """A point, or the entity that it follows. With `None` it goes straight to the speakers."""
        return self._at

    @at.setter
    def at(self, at: Point | Entity | None) -> None:
        if isinstance(at, Entity):
            self._tune(self._volume, self._pitch, at.position, at.id)
        else:
            at = None if at is None else vector(at, "at")
            self._tune(self._volume, self._pitch, at, 0)
        self._at = at

    @property
    def playing(self) -> bool:
        """True until it has run out, faded out or been stopped, whether or not it can be heard."""
        return self._audio.playing(self._id)

    def stop(self, fade: float = 0.0) -> None:
        """Ends it, after fading out for `fade` seconds."""
        self._audio.stop(self._id, finite(fade, "fade"))


class Sound:
    """All that one player hears. It never changes the simulation.

    A sound's name is its path in a `sounds` folder, with no ending. An unknown name raises
    `ValueError`, even when nothing listens.
    """

    __slots__ = ("_audio", "_loops")

    def __init__(self, audio: _sprawl.Audio) -> None:
        self._audio = audio
        self._loops: list[int] = []

    @property
    def names(self) -> list[str]:
        """The name of every sound: the game's, the world's and the built-in ones."""
        return self._audio.names()

    def play(
        self,
        name: str,
        at: Point | Entity | None = None,
        *,
        volume: float = 1.0,
        pitch: float = 1.0,
        loop: bool = False,
        fade: float = 0.0,
        group: str | None = None,
    ) -> Voice:
        """Starts a sound at a point, on an entity, or straight on the speakers.

        It rises for `fade` seconds. `group` replaces the one that `sounds.xml` gives it. A loop
        goes on until it is stopped, its entity goes, or the game's code is reloaded.
        """
        voice = Voice(self._audio, at, volume, pitch)
        voice._id = self._audio.play(
            text(name, "name"),
            _sprawl.Tuning(voice.volume, voice.pitch, voice._position, voice._entity),
            flag(loop, "loop"),
            finite(fade, "fade"),
            None if group is None else text(group, "group"),
        )
        if loop:
            self._loops.append(voice._id)
            if len(self._loops) > _LOOPS_REMEMBERED:
                self._loops = list(filter(self._audio.playing, self._loops))
        return voice

    def music(self, name: str | Automatic | None, fade: float | None = None) -> None:
        """Cross-fades to that loop, or to silence for `None`, whatever `sounds.xml` chooses.

        Without `fade`, it takes the seconds that `sounds.xml` gives, which are 3 by default.
        Music that is playing already goes on.
        """
        self._choose("music", name, fade)

    def ambience(self, name: str | Automatic | None, fade: float | None = None) -> None:
        """As `music`, for the sound of the surroundings."""
        self._choose("ambience", name, fade)

    def volume(self, group: str) -> float:
        """What `set_volume` last set for one of `GROUPS`. It starts at 1."""
        return round(self._audio.level(text(group, "group")), 6)

    def set_volume(self, group: str, volume: float, fade: float = 0.0) -> None:
        """Sets the game's level for one of `GROUPS`, from 0 to 1, over `fade` seconds.

        The player's setting in the pause menu multiplies it.
        """
        self._audio.set_level(text(group, "group"), finite(volume, "volume"), finite(fade, "fade"))

    def _choose(self, group: str, name: str | Automatic | None, fade: float | None) -> None:
        chosen = None if name is AUTOMATIC else "" if name is None else text(name, "name")
        self._audio.choose(group, chosen, None if fade is None else finite(fade, "fade"))

    def _reset(self) -> None:
        """Undoes what the game's code has set, before that code starts again."""
        while self._loops:
            self._audio.stop(self._loops.pop(), 0.1)
        self.music(AUTOMATIC)
        self.ambience(AUTOMATIC)
        for group in GROUPS:
            self.set_volume(group, 1.0, 0.1)
