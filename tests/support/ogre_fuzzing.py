"""Damages Ogre scripts, a ``.cfg`` and a zip that use most of the language, and builds frames."""

import contextlib
import io
import random
import re
import zipfile

import shaderun
from shaderun import ogre
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.ogre.declarations.auto_constants import AUTO_CONSTANTS
from shaderun.ogre.declarations.passes import PASS_ATTRIBUTES
from shaderun.ogre.declarations.texture_units import TEXTURE_UNIT_ATTRIBUTES
from shaderun.scene import Fog, Light, Object
from tests.support.ogre_scenes import HEAD_ON, QUAD, png, scene_of, write

SCRIPT = """import * from base.material
set $tint "1 0.5 0"
shared_params Shared { shared_param_named a float4 [2] 1 2 3 4 }
sampler Sharp { filtering none ; tex_address_mode clamp border }
fragment_program F cg { source f.cg ; profiles ps_2_0 arbfp1 ; compile_arguments -DX=1
    default_params { param_named_auto m worldview_matrix ; param_named a[1] float3 1 2 3
                     param_indexed 0 float8 1 2 ; shared_params_ref Shared } }
fragment_program U unified { delegate G ; delegate F }
material A : Base { set_texture_alias Skin b.png
    technique { scheme Default ; lod_index 0 ; pass * { diffuse $tint ; specular 1 1 1 20 }
        pass Lit { iteration 2 per_n_lights 2 point ; start_light 1 ; scene_blend one one
            fragment_program_ref U { param_named_auto a light_position_object_space_array 2
                                     param_named_auto a[1] time_0_x 3
                                     param_named_auto m texture_matrix 0 }
            texture_unit { anim_texture b.png b.png 2 ; sampler_ref Sharp ; scale 2 2 } } } }
material B { technique { pass { polygon_mode wireframe ; alpha_rejection greater 9 ; depth_bias 1 2
    fog_override true linear 1 1 1 0 1 2 ; rtshader_system { lighting_stage normal_map b.png }
    texture_unit { cubic_texture b.png combinedUVW ; env_map cubic_reflection ; rotate_anim 1
        wave_xform scale_x sine 1 1 0 1
        colour_op_ex blend_manual src_manual src_texture 1 1 1 1 } } } }
"""
COMPOSITORS = """compositor Keep { technique {
    texture kept target_width_scaled 0.5 target_height_scaled 2 PF_FLOAT16_R PF_DEPTH16 chain_scope
    target kept { material_scheme Default ; visibility_mask 0xF ; pass clear { buffers depth }
                  pass render_scene { first_render_queue 5 ; last_render_queue 90 } } } }
compositor C { technique { scheme High ; texture_ref old Keep kept ; texture t 4 4 PF_R8G8B8 gamma
    target t { input previous ; pass stencil { check on ; ref_value 1 ; pass_op increment_wrap } }
    target_output { pass clear { colour_value 1 0 0 1 ; depth_value 0.5 }
        pass render_quad { material A ; input 0 old 1 ; input 1 t
                           quad_normals camera_far_corners_world_space } } } }
"""
BASE = "abstract material Base { technique { pass { texture_unit Skin { texture a.png 2d 1 } } } }"
PROGRAM = """float4 main(uniform float4 a[2], uniform float4x4 m, uniform sampler2D map) : COLOR
             { return mul(m, a[1]) * tex2D(map, a[0].xy); }"""
CONFIGURATION = "[General] ; FileSystem = . ; Zip = pack.zip ; # comment"

_ODD_WORDS = (
    *("0", "-1", "1e999", "-1e-999", "9" * 400, "255", "257", "nan", "{", "}", ":", '"', '""', ";"),
    *("$tint", "$gone", "*", "/*", "\0", "한", "..", "/", "a[9]", "a[", "float0", "x" * 300, "3d"),
)
_WORDS = (*SCRIPT.split(), *COMPOSITORS.split(), *PASS_ATTRIBUTES, *TEXTURE_UNIT_ATTRIBUTES)


def damaged_text(text, chance):
    words = re.findall(r"\S+|\n", text)
    for _ in range(chance.choice((1, 1, 2, 5))):
        at = chance.randrange(len(words))
        pool = (
            AUTO_CONSTANTS if words[at] in AUTO_CONSTANTS else chance.choice((_ODD_WORDS, _WORDS))
        )
        words[at : at + chance.choice((0, 1, 1, 1, 3))] = [chance.choice(list(pool))]
    return " ".join(words).replace(";", "\n")


def damaged_zip(chance):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("base.material", BASE)
        archive.writestr("in/b.png", png((1, 2, 3)))
    data = bytearray(packed.getvalue())
    for _ in range(chance.choice((0, 0, 0, 0, 1, 3))):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def run_case(folder, seed):
    """The number of frames that were built. Only ``shaderun.Error`` is caught."""
    chance = random.Random(seed)
    configuration = damaged_text(CONFIGURATION, chance) if chance.random() < 0.1 else CONFIGURATION
    files = {
        "a.material": damaged_text(SCRIPT, chance),
        "a.compositor": damaged_text(COMPOSITORS, chance),
        "r.cfg": configuration.replace(";", "\n"),
        "pack.zip": damaged_zip(chance),
    }
    script = write(folder, {**files, "f.cg": PROGRAM, "a.png": png((4, 5, 6))}) / "a.material"
    lights = [HEAD_ON, Light("point"), Light("spot")]
    frames = 0
    with contextlib.suppress(shaderun.Error):
        resources = ogre.Resources(folder / "r.cfg")
        search = Search(Files(), (folder / "r.cfg",))
        ogre.check_file(search, script, None)
        for name in resources.index.materials_in(script):
            with contextlib.suppress(shaderun.Error):
                material = resources.material(name, script)
                objects = [Object(QUAD, material), Object(QUAD, material, position=(1, 0, 0))]
                scene_of(objects, lights=lights, fog=Fog(), time=1.5).frame()
                _ = material.warnings, dict(material.parameters)
                frames += 1
        ogre.summarize(search, script, None)
    with contextlib.suppress(shaderun.Error):
        compositors = folder / "a.compositor"
        ogre.check_file(Search(Files(), (folder / "r.cfg",)), compositors, None)
        scene = shaderun.make_scene(f"{compositors}#C", resources=[folder / "r.cfg"], size=(8, 8))
        _ = scene.frame(), scene.warnings
        frames += 1
    return frames
