# How every target of the project is declared.

set(carom_include_roots ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps/carom)

function(carom_folders)
  foreach(folder IN LISTS ARGN)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# The standard, the warnings, and the flag that keeps floating point the same everywhere.
function(carom_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${CAROM_WERROR}>:-Werror>)
  # These are raised falsely inside libstdc++ 12: in its variants, its strings and stable_sort.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict>
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # In a unity build g++ takes every source for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  target_include_directories(${target} PRIVATE ${carom_include_roots})
endfunction()

# For a cross build, which the rest of /usr/include would mislead: links the system's headers of one
# library into `carom_borrowed_headers`.
set(carom_borrowed_headers ${PROJECT_BINARY_DIR}/include)
function(carom_borrow_headers folder header)
  find_path(CAROM_${folder}_PARENT ${folder}/${header}
    PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${carom_borrowed_headers})
  file(CREATE_LINK ${CAROM_${folder}_PARENT}/${folder} ${carom_borrowed_headers}/${folder} SYMBOLIC)
endfunction()

# Sets `out` to the folders whose headers come with the libraries in ARGN.
function(carom_folders_offered out)
  set(folders "")
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^carom_" AND TARGET ${library})
      get_property(offered TARGET ${library} PROPERTY CAROM_OFFERS)
      list(APPEND folders ${offered})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set(${out} ${folders} PARENT_SCOPE)
endfunction()

# Makes `target` fail to build if this folder includes more of the project than comes with the
# libraries in ARGN.
function(carom_check_includes target)
  carom_folders_offered(allowed ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp *.inc)
  set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  add_custom_command(OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -Dfolder=${CMAKE_CURRENT_SOURCE_DIR} "-Droots=${carom_include_roots}"
            "-Dallowed=${allowed}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${sources} ${check} COMMENT "Checking what ${target} includes" VERBATIM)
  add_custom_target(${target}_includes DEPENDS includes.checked)
  add_dependencies(${target} ${target}_includes)
endfunction()

# carom_layer(NAME [SEALED] [USES lib...] [PRIVATE lib...]): the sources of this folder as
# carom_NAME. They may include the layers named, which are declared earlier, and all that those name
# under USES; anything else fails the build. No other layer may include a SEALED one's headers.
function(carom_layer name)
  cmake_parse_arguments(layer "SEALED" "" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(carom_${name} STATIC ${sources})
  carom_options(carom_${name})
  target_link_libraries(carom_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})

  carom_folders_offered(offered ${layer_USES})
  if(NOT layer_SEALED)
    list(APPEND offered ${name})
  endif()
  set_property(TARGET carom_${name} PROPERTY CAROM_OFFERS ${offered})
  carom_check_includes(carom_${name} ${layer_USES} ${layer_PRIVATE})
endfunction()
