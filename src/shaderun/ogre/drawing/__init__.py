"""From a scene of Ogre materials to a frame."""
