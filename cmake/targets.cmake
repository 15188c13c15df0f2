# How every target of the project is declared.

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
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps/carom)
endfunction()

# carom_layer(NAME [USES lib...] [PRIVATE lib...]): the sources of this folder as carom_NAME.
function(carom_layer name)
  cmake_parse_arguments(layer "" "" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(carom_${name} STATIC ${sources})
  carom_options(carom_${name})
  target_link_libraries(carom_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
endfunction()
