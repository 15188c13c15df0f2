carom_layer(lang USES carom_scene PRIVATE carom_builtin tomlplusplus::tomlplusplus)
if(NOT EMSCRIPTEN)
  # Reading a scene is a small part of any run, and this halves the time to compile it.
  target_compile_options(carom_lang PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
set_source_files_properties(toml.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
