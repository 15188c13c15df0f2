# Only of the optimised build: a user's program could not link a sanitized library.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  # Compiled here, so that the linter sees the examples.
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples)
  return()
endif()

foreach(way installed package fetched)
  add_test(NAME install.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_install.sh ${way}
           ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endforeach()
