# The libraries, for Emscripten. The system's headers are linked into a folder of their own, since
# the rest of /usr/include would hide Emscripten's C library.

set(private_include ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${private_include})

function(carom_header_library target folder header)
  find_path(CAROM_${folder}_PARENT ${folder}/${header}
    PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${CAROM_${folder}_PARENT}/${folder} ${private_include}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${private_include})
  target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

carom_header_library(hwy::hwy hwy highway.h)
carom_header_library(tomlplusplus::tomlplusplus toml++ toml.h)
carom_header_library(fmt::headers fmt core.h FMT_USE_INT128=0)

add_library(carom_fmt STATIC ${CMAKE_CURRENT_LIST_DIR}/format.cpp)
target_compile_features(carom_fmt PUBLIC cxx_std_20)
target_link_libraries(carom_fmt PUBLIC fmt::headers)
add_library(fmt::fmt ALIAS carom_fmt)
