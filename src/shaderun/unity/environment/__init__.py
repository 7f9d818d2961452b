"""The light that comes from all around a scene: from a flat colour, the sky or a panorama."""
