from _sprawl._game import ComponentTuple as ComponentTuple
from _sprawl._game import FieldTuple as FieldTuple
from _sprawl._game import Game as Game
from _sprawl._game import Raw as Raw
from _sprawl._game import Rows as Rows
from _sprawl._sound import Audio as Audio
from _sprawl._sound import Tuning as Tuning
from _sprawl._ui import Interface as Interface
from _sprawl._ui import InterfaceDevices as InterfaceDevices

class Error(Exception): ...
class DestroyedError(Error): ...
