"""Finds the images that a ``.mat`` file, or else a shader's own settings, give to textures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from shaderun import assets
from shaderun.diagnostics import Diagnostic, Error, warning
from shaderun.files import Files, raise_if_outside
from shaderun.unity.material.textures import AssetReference, Image, holds_normals
from shaderun.unity.project import Project
from shaderun.unity.project.documents import Asset
from shaderun.unity.project.mat_file import MatFile
from shaderun.unity.shader import Shader
from shaderun.unity.shaderlab.tree import Property
from shaderun.unity.textures.builtin import builtin_image
from shaderun.unity.textures.sources import ImportedImage
from shaderun.unity.textures.stored import ASSET_SUFFIXES

_FIXED_TEXTURE = "nonmodifiabletexturedata"


def saved_textures(
    names: Iterable[str], shader: Shader, mat: MatFile | None, project: Project, files: Files
) -> Iterator[tuple[str, Image | Diagnostic]]:
    """For those of some properties that name an image, the image or why there is none."""
    meta, (defaults, fixed) = shader.stored_textures()
    own = (mat.path, mat.textures) if mat else (meta, defaults)
    for name in names:
        declared = shader.properties[name]
        file, textures = (meta, fixed) if declared.attribute(_FIXED_TEXTURE) else own
        asset = textures.get(name)
        if not (declared.is_texture and asset and asset.file_id):
            continue
        found = _find(asset, project, file, files)
        image = found if isinstance(found, str) else _open(found, declared, files)
        if isinstance(image, Image):
            yield name, image
        else:
            yield name, warning("missing-texture", f"'{name}' is left empty, because {image}", file)


def _find(
    asset: Asset, project: Project, mat: Path, files: Files
) -> AssetReference | ImportedImage | str:
    """The texture, or the reason why there is none."""
    if asset.is_builtin:
        return builtin_image(asset.file_id) or "it is one of Unity's own images"
    path = project.find_guid(asset.guid) if asset.guid else mat
    if path is None:
        return f"no .meta file has its GUID, {asset.guid}"
    if not files.is_file(path):
        return f"'{path}' is missing"
    if path.suffix.lower() == ".rendertexture":
        return f"'{path.name}' is a render texture, which a camera or a script would fill"
    if path.suffix.lower() not in (*assets.IMAGE_SUFFIXES, *ASSET_SUFFIXES):
        return f"'{path.name}' is not an image file"
    return AssetReference(files.absolute(path), asset.file_id)


def _open(value: AssetReference | ImportedImage, declared: Property, files: Files) -> Image | str:
    """An unreadable asset leaves its slot empty, since the shader may not sample it."""
    try:
        return Image(value, files, holds_normals(declared))
    except Error as failure:
        raise_if_outside(failure)
        return failure.diagnostics[0].message
