"""A shader with values, and the programs, state and textures that its passes then have."""

from shaderun.unity.material.material import Material as Material
