"""A live page for one target: orbit it, change its values, paint it, and look into its pixels.

``session`` holds the scene and what the user has changed, ``routes`` is what the page may ask of
it, and ``server`` keeps everyone else out.
"""

from shaderun.preview.server import PreviewServer as PreviewServer
