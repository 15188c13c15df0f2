# The tests of web/, which compare the wasm build with this program. Sanitizing it tells them nothing.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_test(NAME web COMMAND ${PROJECT_SOURCE_DIR}/scripts/web --test)
  set_tests_properties(web PROPERTIES ENVIRONMENT CAROM=$<TARGET_FILE:carom> RUN_SERIAL ON TIMEOUT 1500)
endif()
