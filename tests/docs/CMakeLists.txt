# The commands themselves are sanitized by tests/cli.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  return()
endif()

# The system's own Python, which sees Debian's python3-jsonschema.
find_program(CAROM_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM LAST_ONLY name)
  add_test(NAME docs.${name} COMMAND ${CAROM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_examples.py
           $<TARGET_FILE:carom> ${page})
endforeach()
add_test(NAME docs.schema COMMAND ${CAROM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_reference.py
         $<TARGET_FILE:carom>)
