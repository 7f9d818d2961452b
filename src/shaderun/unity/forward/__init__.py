"""The built-in render pipeline, with forward rendering.

``pipeline`` says what it means to shaders, and ``frame`` lays a scene out as passes and draws.
"""
