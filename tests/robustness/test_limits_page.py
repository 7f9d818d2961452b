"""The page of limits says what the source does."""

import re
from pathlib import Path
from pkgutil import resolve_name

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "src/shaderun"
PAGE = (ROOT / "docs/manual/limits.md").read_text("utf-8")
ROW = re.compile(r"\| ([\d,]+)( [MG]iB)? \|$", re.MULTILINE)
UNITS = {"": 1, " MiB": 1 << 20, " GiB": 1 << 30}
DEFINITION = re.compile(r"^(MAX_\w+|[A-Z]\w*_(?:LIMIT|BUDGET)) = ", re.MULTILINE)
NOT_LIMITS = "cpu.layout:"  # Sizes of the generated code's records. No input is refused for them.
# The constant of each row of the page, in order.
LIMITS = [
    "files.text:SOURCE_SIZE_LIMIT",
    "hlsl.parser.tokens:TOKEN_LIMIT",
    "hlsl.parser.preprocessor:INCLUDE_DEPTH_LIMIT",
    "hlsl.parser.macros:ARGUMENT_NESTING_LIMIT",
    "hlsl.parser.macros:PASTED_LENGTH_LIMIT",
    "hlsl.parser.cursor:NESTING_LIMIT",
    "hlsl.parser.expressions:CHAIN_LIMIT",
    "hlsl.checker.declarations:ARRAY_LENGTH_LIMIT",
    "hlsl.checker.declarations:TYPE_SIZE_LIMIT",
    "hlsl.checker.declarations:TYPE_DEPTH_LIMIT",
    "hlsl.checker.overloads:OVERLOAD_LIMIT",
    "hlsl.lowering.signature:SIGNATURE_LIMIT",
    "hlsl.lowering.statements:NESTING_LIMIT",
    "hlsl.lowering.expressions:PROGRAM_SIZE_LIMIT",
    "hlsl.parser.cursor:ERROR_LIMIT",
    "hlsl.checker.scope:ERROR_LIMIT",
    "ir.nodes:LOOP_BUDGET",
    "pipeline.frame:MAX_TARGET_SIZE",
    "amplification.limits:AMPLIFICATION_LIMIT",
    "amplification.limits:MAX_AMPLIFIED_BYTES",
    "pipeline.instancing:MAX_INSTANCED_VERTICES",
    "scene.compute:MAX_GROUPS",
    "scene.compute:MAX_DISPATCH_THREADS",
    "rendering.buffers:MAX_BUFFER_WORDS",
    "files.toml_keys:MAX_KEY_PARTS",
    "fixed_function.description:MAX_STAGES",
    "tools.render:FRAME_LIMIT",
    "assets.limits:MAX_ANIMATION_PIXELS",
    "cpu.targets:MAX_FRAME_BYTES",
    "cpu.jit.builder:SIZE_LIMIT",
    "cpu.generate:VARIABLE_LIMIT",
    "cpu.bins:MAX_VERTICES",
    "cpu.bins:MAX_ENTRIES",
    "files.files:MAX_FILE_BYTES",
    "assets.limits:MAX_XML_BYTES",
    "assets.limits:MAX_TEXTURE_SIDE",
    "assets.limits:MAX_TEXELS",
    "assets.limits:MAX_VERTICES",
    "assets.limits:MAX_VERTEX_ATTRIBUTES",
    "assets.limits:MAX_INDICES",
    "assets.limits:MAX_SUBMESHES",
    "assets.limits:MAX_VERTEX_ELEMENTS",
    "assets.limits:MAX_IMPORT_SECONDS",
    "assets.limits:MAX_IMPORT_MEMORY",
    "unity.shaderlab.parser:MAX_BLOCKS",
    "unity.shaderlab.parser:MAX_PROGRAMS",
    "unity.shaderlab.parser:MAX_CATEGORY_DEPTH",
    "unity.shader.pragmas:MAX_PRAGMAS",
    "unity.check.coverage:KEYWORD_LIMIT",
    "unity.check.coverage:VARIANT_LIMIT",
    "unity.check.plan:ALL_VARIANTS_LIMIT",
    "unity.shader.shader:MAX_LINKED_SHADERS",
    "unity.graph.reader:MAX_GRAPH_NODES",
    "unity.graph.generator:MAX_EXPANDED_NODES",
    "unity.graph.generator:MAX_SUB_GRAPH_DEPTH",
    "unity.project.index:MAX_PROJECT_FOLDERS",
    "unity.project.mat_file:MAX_MAT_BYTES",
    "unity.project.yaml_assets:MAX_YAML_DEPTH",
    "unity.project.variants:MAX_MAT_ANCESTORS",
    "unity.project.documents:MAX_ASSET_BYTES",
    "unity.prefab.hierarchy:MAX_PREFAB_DEPTH",
    "unity.prefab.hierarchy:MAX_PREFAB_OBJECTS",
    "unity.prefab.sprites:MAX_SPRITE_TILES",
    "ogre.script.parser:MAX_TOKENS",
    "ogre.script.parser:MAX_NESTING",
    "ogre.script.parser:MAX_IMPORTS",
    "ogre.script.inheritance:MAX_DEPTH",
    "ogre.script.inheritance:MAX_GROWTH",
    "ogre.declarations.materials:MAX_PASSES",
    "ogre.declarations.passes:MAX_TEXTURE_UNITS",
    "ogre.declarations.passes:MAX_ITERATIONS",
    "ogre.drawing.chain:MAX_CHAIN_PASSES",
    "ogre.declarations.passes:MAX_LIGHTS",
    "ogre.declarations.texture_units:MAX_FRAMES",
    "ogre.declarations.assignments:MAX_ASSIGNMENTS",
    "ogre.declarations.assignments:MAX_NUMBERS",
    "ogre.script_index:MAX_DELEGATES",
    "ogre.locations.search_path:MAX_TEXT",
    "ogre.checking:MAX_DIAGNOSTICS",
    "ogre.checking:MAX_STEPS",
    "files.unitypackage:MAX_PACKAGE_FILES",
    "files.unitypackage:MAX_PACKAGE_BYTES",
    "files.unitypackage:MAX_PACKAGE_RATIO",
    "files.archives:MAX_ZIP_MEMBERS",
    "files.archives:MAX_UNPACKED_BYTES",
    "preview.server:REQUEST_LIMIT",
    "cache:SIZE_LIMIT",
    "cpu.layout:LOG_WORDS",
    "tools.lsp.workspace:MAX_USERS",
    "tools.lsp.checking:CHECK_TIME_LIMIT",
    "tools.lsp.hints:TRACE_TIME_LIMIT",
    "pipeline.state:MAX_POINT_SIZE",
    "cpu.renderer:MAX_THREADS",
    "ogre.locations.search_path:MAX_FOLDERS",
    "hlsl.validation.expressions:SIMULATION_BUDGET",
    "unity.check.variants:DEAD_TEXTURE_LIMIT",
]


def test_each_rows_number_is_its_constant():
    rows = [int(number.replace(",", "")) * UNITS[unit] for number, unit in ROW.findall(PAGE)]
    actual = {name: resolve_name(f"shaderun.{name}") for name in LIMITS}
    assert dict(zip(LIMITS, rows, strict=True)) == actual


def test_every_limit_is_on_the_page():
    defined = [
        f"{'.'.join(path.relative_to(PACKAGE).with_suffix('').parts)}:{constant}"
        for path in PACKAGE.rglob("*.py")
        for constant in DEFINITION.findall(path.read_text("utf-8"))
    ]
    assert [
        name for name in defined if name not in LIMITS and not name.startswith(NOT_LIMITS)
    ] == []
