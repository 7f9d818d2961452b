"""The Unity engine, as it runs on Direct3D 11. ``__init__.pyi`` lists what it exports.

``shaderlab`` parses a file, ``project`` finds the assets around it, ``shader`` picks its passes
and makes HLSL of each variant, and ``material`` joins values to them. ``forward`` is the built-in
render pipeline, and ``drawing`` has what any pipeline needs. Nothing up to the HLSL imports NumPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
