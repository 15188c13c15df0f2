find_package(CLI11 REQUIRED)

carom_embed(${CMAKE_CURRENT_SOURCE_DIR}/starter.toml starter_scene)
configure_file(embedded.cpp.in embedded.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(carom ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
carom_options(carom)
set_target_properties(carom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(layers carom_window carom_media carom_song carom_graphics carom_files carom_lang carom_builtin)
target_link_libraries(carom PRIVATE ${layers} CLI11::CLI11 fmt::fmt PkgConfig::glib)
carom_check_includes(carom ${layers})

# The page that `carom export` fills in lies beside the program, whenever scripts/web makes it.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/web/dist/export.html ${PROJECT_BINARY_DIR}/export.html SYMBOLIC)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
set_source_files_properties(export.cpp PROPERTIES COMPILE_DEFINITIONS CAROM_DATA="${to_data}/carom")

# CLI11 takes long to optimise, and runs once.
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS CAROM_VERSION="${PROJECT_VERSION}")
