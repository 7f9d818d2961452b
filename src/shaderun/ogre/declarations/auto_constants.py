"""The names that ``param_named_auto`` takes. ``drawing.auto_values`` computes their values."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto

from shaderun.ogre.declarations.passes import SURFACE_COLORS


class Argument(Enum):
    """What follows the name."""

    NONE = auto()
    INDEX = auto()
    """Of a light or a texture unit, or the length of an array."""
    OPTIONAL_INDEX = auto()
    FACTOR = auto()
    """A number that is 1 if it is left out."""
    PERIOD = auto()


MATRICES = {
    f"{form}{space}_matrix": (space, "inverse" in form, "transpose" in form)
    for space in ("world", "view", "projection", "viewproj", "worldview", "worldviewproj")
    for form in ("", "inverse_", "transpose_", "inverse_transpose_")
} | {"normal_matrix": ("worldview", True, True)}
"""The space of each, whether it is inverted, and whether it is transposed."""

BONES = {
    f"{prefix}_{form}": form
    for prefix in ("world", "bone")
    for form in (
        *("matrix_array", "matrix_array_3x4"),
        *("dualquaternion_array_2x4", "scale_shear_matrix_array_3x4"),
    )
}

LIGHTS = {
    **{
        f"light_{quantity}": quantity
        for quantity in (
            *("position", "position_object_space", "position_view_space"),
            *("direction", "direction_object_space", "direction_view_space"),
            *("distance_object_space", "attenuation", "power", "casts_shadows", "number"),
        )
    },
    **{
        name: quantity
        for term in ("diffuse", "specular")
        for name, quantity in (
            (f"light_{term}_colour", term),
            (f"light_{term}_colour_power_scaled", term),  # Intensity is part of the colour.
            (f"derived_light_{term}_colour", f"derived_{term}"),
        )
    },
    **{
        f"spotlight_{quantity}": f"spotlight_{quantity}"
        for quantity in ("params", "viewproj_matrix", "worldviewproj_matrix")
    },
}
"""The quantity of each. With ``_array``, a name stands for that of the first few lights."""

TIMES: dict[str, tuple[str, int | slice]] = {
    **{
        f"{function}time_0_{span}": (span, part)
        for span in ("x", "1", "2pi")
        for part, function in enumerate(("", "sin", "cos", "tan"))
    },
    **{f"time_0_{span}_packed": (span, slice(None)) for span in ("x", "1", "2pi")},
}
"""The span of each, and its part of the time, sine, cosine and tangent."""

SURFACES = {f"surface_{term}_colour": term for term in SURFACE_COLORS}

_OTHERS = {
    Argument.NONE: """
        ambient_light_colour derived_ambient_light_colour derived_scene_colour surface_shininess
        surface_alpha_rejection_value point_params fog_colour fog_params light_count camera_position
        lod_camera_position camera_relative_position camera_position_object_space
        lod_camera_position_object_space view_side_vector view_up_vector view_direction fov
        near_clip_distance far_clip_distance scene_depth_range viewport_width viewport_height
        inverse_viewport_width inverse_viewport_height viewport_size pass_number
        pass_iteration_number fps shadow_colour render_target_flipping vertex_winding texel_offsets
        material_lod_index""",
    Argument.INDEX: """
        worldviewproj_matrix_array texture_size inverse_texture_size packed_texture_size
        texture_matrix texture_viewproj_matrix_array texture_worldviewproj_matrix_array
        shadow_scene_depth_range shadow_scene_depth_range_array custom light_custom""",
    Argument.OPTIONAL_INDEX: """
        texture_viewproj_matrix texture_worldviewproj_matrix shadow_extrusion_distance
        animation_parametric""",
    Argument.FACTOR: "time frame_time",
}

AUTO_CONSTANTS: Mapping[str, Argument] = {
    **dict.fromkeys((*MATRICES, *BONES, *SURFACES), Argument.NONE),
    **{name + suffix: Argument.INDEX for name in LIGHTS for suffix in ("", "_array")},
    **dict.fromkeys(TIMES, Argument.PERIOD),
    **{name: argument for argument, names in _OTHERS.items() for name in names.split()},
}
