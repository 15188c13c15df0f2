# Two modules: carom_engine plays scenes, and is the package's. carom_site has the playground's
# calls as well, and writes the TypeScript signatures of all.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB playground_sources CONFIGURE_DEPENDS playground/*.cpp)
add_library(binding INTERFACE)
target_include_directories(binding INTERFACE .)
set(layers carom_player carom_render carom_sound carom_song carom_lang carom_builtin)
target_link_libraries(binding INTERFACE ${layers} fmt::fmt)
carom_check_includes(binding ${layers})

add_executable(carom_engine ${sources})
add_executable(carom_site ${sources} ${playground_sources})
target_compile_definitions(carom_site PRIVATE CAROM_WRITES_SIGNATURES)
foreach(module carom_engine carom_site)
  carom_options(${module})
  target_link_libraries(${module} PRIVATE binding)
endforeach()

# The simulation is compiled to be quick, and the rest to be as small as it can.
foreach(layer base physics)
  target_compile_options(carom_${layer} PRIVATE $<IF:$<CONFIG:Debug>,-O1,-Os> -fno-lto)
endforeach()
# Only Highway's kernels use SIMD. With clang 14's own vectoriser, a pile gets other bits and bursts.
target_compile_options(carom_physics PRIVATE -msimd128 -fno-vectorize -fno-slp-vectorize)

# The same glue serves in Node, since web/src/engine/engine.ts instantiates the module itself.
target_link_options(binding INTERFACE
  --bind --no-entry -sWASM_BIGINT -sASSERTIONS=0
  -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=GL
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sTOTAL_STACK=1MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0)
# Inlined code compresses badly, so the linker inlines next to nothing.
target_link_options(binding INTERFACE $<$<CONFIG:MinSizeRel>:-Wl,-mllvm,-inline-threshold=-15000
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40 -sMALLOC=emmalloc>)
# Functions keep their names for tools/compress.js.
target_link_options(carom_engine PRIVATE $<$<CONFIG:MinSizeRel>:--profiling-funcs>)
