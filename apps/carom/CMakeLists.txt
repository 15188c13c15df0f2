pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
find_package(CLI11 REQUIRED)

carom_embed(${CMAKE_CURRENT_SOURCE_DIR}/starter.toml starter_scene)
# A glob, so that the build notices when scripts/web has made the page.
file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/dist/export.html)
set(page_template "{}")
if(page)
  carom_embed(${page} page_template)
endif()
configure_file(embedded.cpp.in embedded.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(carom ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
carom_options(carom)
set_target_properties(carom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(carom PRIVATE carom_window carom_media carom_graphics carom_files carom_lang
                                    carom_builtin CLI11::CLI11 fmt::fmt PkgConfig::glib)

# CLI11 takes long to optimise, and runs once.
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS CAROM_VERSION="${PROJECT_VERSION}")
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings)
