# The module must be small, so this also says how the layers are compiled. See docs/web.md.

add_executable(carom_engine
  arguments.cpp canvas_rasteriser.cpp film.cpp host.cpp replies.cpp scenes.cpp stage.cpp)
carom_options(carom_engine)
add_library(carom_borrowed OBJECT borrowed.cpp)
target_compile_options(carom_borrowed PRIVATE -fno-builtin)
target_link_libraries(carom_engine PRIVATE
  carom_borrowed carom_player carom_render carom_sound carom_lang carom_builtin fmt::fmt)

# Code that unwinds the stack would be a tenth of the module. It is kept only in the sources that
# catch, and in those that hold a whole scene or game as it is refused; they move to a library of
# their own. The others lose a few strings at most.
set(holders "/(lang/load|game/game|game/state|player/session|player/timeline)\\.cpp$")
add_library(carom_unwinding OBJECT)
carom_options(carom_unwinding)
target_link_libraries(carom_unwinding PRIVATE carom_scene)
target_link_libraries(carom_engine PRIVATE carom_unwinding)
foreach(layer base physics scene lang game present render sound player fmt)
  get_target_property(sources carom_${layer} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} catches REGEX "catch \\(")
    if(catches OR source MATCHES ${holders})
      list(REMOVE_ITEM sources ${source})
      target_sources(carom_unwinding PRIVATE ${source})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
    endif()
  endforeach()
  set_target_properties(carom_${layer} PROPERTIES SOURCES "${sources}")
  target_compile_options(carom_${layer} PRIVATE -fignore-exceptions)
endforeach()

# Old versions of Emscripten take -Oz to forbid all inlining, which is both slower and larger.
set(features -msimd128 -fwasm-exceptions -mbulk-memory -mnontrapping-fptoint -msign-ext)
foreach(layer base physics scene lang builtin game present render sound player fmt unwinding engine)
  target_compile_options(carom_${layer} PRIVATE
    ${features} -Oz -sINLINING_LIMIT=0 -flto -fno-rtti -fno-c++-static-destructors)
  set_target_properties(carom_${layer} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()
set_target_properties(carom_unwinding PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_options(carom_physics PRIVATE -O2 -include ${CMAKE_CURRENT_SOURCE_DIR}/highway_doubles.hpp)
target_compile_options(carom_lang PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/float_charconv.hpp)

set_target_properties(carom_engine PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
# The same glue serves in Node, since web/src/engine/engine.ts instantiates the module itself.
target_link_options(carom_engine PRIVATE
  ${features} -Oz -flto -Wl,--wrap=strtod --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/host.js
  -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8
  -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sTOTAL_STACK=1MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 --emit-symbol-map
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0)

add_executable(print_schema print_schema.cpp)
carom_options(print_schema)
target_compile_options(print_schema PRIVATE ${features})
target_link_libraries(print_schema PRIVATE carom_lang)
target_link_options(print_schema PRIVATE ${features} -O0 -sENVIRONMENT=node -sSINGLE_FILE)
