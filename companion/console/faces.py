"""The games that the console knows."""

from companion.console.caster import CasterFace
from companion.console.face import Face
from companion.console.gaia import GaiaFace
from companion.console.maple import MapleFace

FACES: dict[str, type[Face]] = {face.game: face for face in (MapleFace, GaiaFace, CasterFace)}
