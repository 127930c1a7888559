from _sprawl._client import DEBUG_LINES as DEBUG_LINES
from _sprawl._client import LARGEST_PICTURE_SIDE as LARGEST_PICTURE_SIDE
from _sprawl._client import SECTOR_LISTS as SECTOR_LISTS
from _sprawl._client import CameraMode as CameraMode
from _sprawl._client import Client as Client
from _sprawl._client import FrameStart as FrameStart
from _sprawl._client import Quality as Quality
from _sprawl._client import Screen as Screen
from _sprawl._client import ScreenOptions as ScreenOptions
from _sprawl._client import Window as Window
from _sprawl._client import check_control as check_control
from _sprawl._client import city_game as city_game
from _sprawl._client import folders_of_save as folders_of_save
from _sprawl._client import has_display as has_display
from _sprawl._client import replace_file as replace_file
from _sprawl._effects import Effects as Effects
from _sprawl._effects import particles_of as particles_of
from _sprawl._effects import take_effect_edits as take_effect_edits
from _sprawl._game import ComponentTuple as ComponentTuple
from _sprawl._game import FieldTuple as FieldTuple
from _sprawl._game import Game as Game
from _sprawl._game import Raw as Raw
from _sprawl._game import Rows as Rows
from _sprawl._kerbside import berths_near as berths_near
from _sprawl._kerbside import pedestrians_near as pedestrians_near
from _sprawl._kerbside import population_drawn as population_drawn
from _sprawl._sound import Audio as Audio
from _sprawl._sound import Tuning as Tuning
from _sprawl._traffic import traffic_car as traffic_car
from _sprawl._traffic import traffic_count as traffic_count
from _sprawl._traffic import traffic_lights as traffic_lights
from _sprawl._traffic import traffic_near as traffic_near
from _sprawl._ui import Interface as Interface
from _sprawl._ui import InterfaceDevices as InterfaceDevices

class Error(Exception): ...
class DestroyedError(Error): ...
