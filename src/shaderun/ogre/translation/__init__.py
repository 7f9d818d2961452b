"""Moves a project from Cg to sources that use ``OgreUnifiedShader.h``.

A ``survey`` finds the passes and programs. The ``plan`` says which of them change, given those that
cannot, and ``programs`` analyzes those. A ``draft`` carries the plan out: ``source`` rewrites the
Cg, ``scripts`` and ``constants`` edit the scripts, and ``fixed_stages`` supplies what a pass left
to fixed function. ``project`` repeats this until every translated program compiles. ``trials`` then
gives the materials to draw as proof, with their ``inputs``.
"""

PROJECT_SUFFIXES = (".material", ".program")
