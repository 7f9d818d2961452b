from .catalog import Catalog as Catalog
from .check import check_file as check_file
from .hints import scene_hints as scene_hints
from .info import INFO as INFO
from .inspection import summarize as summarize
from .material import Material as Material
from .renderer import Renderer as Renderer
