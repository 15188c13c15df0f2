if(EMSCRIPTEN)
  # One target is chosen at compile time, so Highway's headers are all that is needed.
  carom_layer(physics USES carom_base)
  find_path(CAROM_HIGHWAY_HEADERS hwy/highway.h NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include REQUIRED)
  # The host's whole include folder would shadow Emscripten's C library.
  file(COPY ${CAROM_HIGHWAY_HEADERS}/hwy DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/highway)
  target_include_directories(carom_physics SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/highway)
  target_compile_definitions(carom_physics PRIVATE HWY_COMPILE_ONLY_STATIC)
else()
  find_package(hwy REQUIRED)
  find_package(TBB REQUIRED)
  carom_layer(physics USES carom_base PRIVATE hwy::hwy TBB::tbb)
endif()
