from . import ogre as ogre
from . import unity as unity
from .api.animation import animate as animate
from .api.image import Image as Image
from .api.image import save_animation as save_animation
from .api.loader import load as load
from .api.objects import Object as Object
from .api.scene import Scene as Scene
from .api.scene import render_frames as render_frames
from .api.targets import make_scene as make_scene
from .api.targets import render as render
from .assets import Mesh as Mesh
from .assets import load_mesh as load_mesh
from .diagnostics import Diagnostic as Diagnostic
from .diagnostics import Error as Error
from .scene import Camera as Camera
from .scene import Fog as Fog
from .scene import Light as Light
from .scene import Material as Material
from .scene import Tolerance as Tolerance
from .tools.batch import render_many as render_many
from .tools.explain import Explanation as Explanation
from .tools.explain import explain as explain
from .tools.explain.show import show as show

__version__: str
