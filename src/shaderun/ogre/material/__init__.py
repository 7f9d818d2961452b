"""A material as users change it, and the programs, state and textures that its passes have."""

from shaderun.ogre.material.material import Material as Material
