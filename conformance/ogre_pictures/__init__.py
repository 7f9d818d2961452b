"""Holds our pictures of material attributes and of compositors against Ogre's own."""
