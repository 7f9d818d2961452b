"""Draws the case in the current folder with Ogre 14's application framework, as ``ogre.png``.

    python in_ogre.py gl|gl3

It runs in a Python that has ogre-python, without shaderun. Ogre loads the world from
``case.scene``. What its loader leaves out, such as the viewport, comes from ``case.scene.toml``.
"""

from __future__ import annotations

import sys
import tomllib
from pathlib import Path

import Ogre
import Ogre.Bites
import Ogre.RTShader

_RENDER_SYSTEMS = {"gl": "OpenGL Rendering Subsystem", "gl3": "OpenGL 3+ Rendering Subsystem"}


def load_world(root: Ogre.Root, scene: dict) -> Ogre.Camera:
    world = root.createSceneManager()
    Ogre.RTShader.ShaderGenerator.getSingleton().addSceneManager(world)
    world.getRootSceneNode().loadChildren("case.scene")
    if world.hasEntity("backdrop"):  # Ogre would order solid materials by a hash.
        world.getEntity("backdrop").setRenderQueueGroup(Ogre.RENDER_QUEUE_MAIN - 1)
    camera = world.getCamera("camera")
    camera.setFOVy(Ogre.Degree(scene["camera"]["fov"]))
    camera.getParentSceneNode().setFixedYawAxis(True)
    camera.getParentSceneNode().lookAt(scene["camera"]["look_at"], Ogre.Node.TS_PARENT)
    return camera


def add_viewport(camera: Ogre.Camera, scene: dict) -> Ogre.Viewport:
    """It is on a texture, since a window has no alpha."""
    texture = Ogre.TextureManager.getSingleton().create("picture", Ogre.RGN_DEFAULT)
    texture.setWidth(scene["size"][0])
    texture.setHeight(scene["size"][1])
    texture.setNumMipmaps(0)
    texture.setFormat(Ogre.PF_BYTE_RGBA)
    texture.setUsage(Ogre.TU_RENDERTARGET)
    texture.createInternalResources()
    viewport = texture.getRenderTarget().addViewport(camera)
    viewport.setBackgroundColour(scene["background"])
    for effect in scene.get("effect", ()):
        name = effect["material"].rpartition("#")[2]
        Ogre.CompositorManager.getSingleton().addCompositor(viewport, name).setEnabled(True)
    return viewport


def set_clock(seconds: float) -> None:
    """The next frame takes this long, whatever the real clock says."""
    controllers = Ogre.ControllerManager.getSingleton()
    controllers.setTimeFactor(0)
    if seconds:
        controllers.setFrameDelay(seconds)


def main(system: str) -> None:
    scene = tomllib.loads(Path("case.scene.toml").read_text("utf-8"))
    application = Ogre.Bites.ApplicationContextBase("log")
    application.createRoot()
    root = application.getRoot()
    root.setRenderSystem(root.getRenderSystemByName(_RENDER_SYSTEMS[system]))
    for folder in scene["resources"]:
        Ogre.ResourceGroupManager.getSingleton().addResourceLocation(folder, "FileSystem")
    application.setup()
    root.removeFrameListener(application)  # It would poll a display for events.
    viewport = add_viewport(load_world(root, scene), scene)
    set_clock(scene.get("time", 0))
    root.renderOneFrame()
    viewport.getTarget().writeContentsToFile("ogre.png")
    application.closeApp()


if __name__ == "__main__":
    main(sys.argv[1])
