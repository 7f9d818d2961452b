"""Ogre's resource locations: folders, zips, and the ``.cfg`` files that list them."""

from shaderun.ogre.locations.search_path import SearchPath as SearchPath
