"""Writes WGSL from the IR. Nothing here needs a device.

``vertex`` and ``fragment`` write a whole shader around a program's ``body``, which takes its
arithmetic from ``operations`` and its texture reads from ``sampling``. ``deferred`` puts a
fragment program in a compute shader.
"""
