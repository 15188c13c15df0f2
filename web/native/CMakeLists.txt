# The module must be small, so this also says how the layers are compiled. See docs/web.md.

add_executable(carom_engine
  arguments.cpp canvas_rasteriser.cpp film.cpp host.cpp replies.cpp scenes.cpp stage.cpp)
carom_options(carom_engine)
add_library(carom_borrowed OBJECT borrowed.cpp)
target_compile_options(carom_borrowed PRIVATE -fno-builtin)
target_link_libraries(carom_engine PRIVATE
  carom_borrowed carom_player carom_render carom_sound carom_lang carom_builtin fmt::fmt)

# Old versions of Emscripten take -Oz to forbid all inlining, which is both slower and larger.
set(features -msimd128 -fwasm-exceptions -mbulk-memory -mnontrapping-fptoint -msign-ext)
foreach(layer base physics scene lang builtin game present render sound player fmt engine)
  target_compile_options(carom_${layer} PRIVATE
    ${features} -Oz -sINLINING_LIMIT=0 -flto -fno-rtti -fno-c++-static-destructors)
  set_target_properties(carom_${layer} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()
# These catch nothing, and hold nothing to speak of when they throw, so they need no code to unwind.
foreach(layer base physics scene present render sound fmt)
  target_compile_options(carom_${layer} PRIVATE -fignore-exceptions)
endforeach()
target_compile_options(carom_physics PRIVATE -Os)
target_compile_options(carom_lang PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/float_charconv.hpp)

set_target_properties(carom_engine PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
# The same glue serves in Node, since web/src/engine/engine.ts instantiates the module itself.
target_link_options(carom_engine PRIVATE
  ${features} -Oz -flto -Wl,--wrap=strtod --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/host.js
  -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8
  -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sTOTAL_STACK=1MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0)

add_executable(print_schema print_schema.cpp)
carom_options(print_schema)
target_compile_options(print_schema PRIVATE ${features})
target_link_libraries(print_schema PRIVATE carom_lang)
target_link_options(print_schema PRIVATE ${features} -O0 -sENVIRONMENT=node -sSINGLE_FILE)
