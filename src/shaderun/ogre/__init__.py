"""The Ogre engine. ``__init__.pyi`` lists what it exports.

``locations`` finds resources, ``script`` reads the script language, ``declarations`` gives its
blocks their meaning, and ``script_index`` finds those by name; checking needs no more than that.
``material`` is what users change, and ``drawing`` makes frames of it.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
