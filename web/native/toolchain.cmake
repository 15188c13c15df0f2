# How every target is compiled for the web, and the libraries that it may use there.

set(wasm_features -fwasm-exceptions -mbulk-memory -mnontrapping-fptoint -msign-ext)
add_compile_options(${wasm_features})
add_link_options(${wasm_features} -msimd128)
set(CAROM_STANDALONE ON)
set(CMAKE_CXX_FLAGS_DEBUG -O0)  # debugging information would take most of the time to link
# Emscripten 3.1.6 takes -Oz to forbid all inlining, which is both slower and larger.
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -sINLINING_LIMIT=0 -flto -DNDEBUG")
add_compile_options(-fno-c++-static-destructors)
# Nothing asks for a type at run time. The linker needs the flag too, to choose its embind.
add_compile_options(-fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
add_link_options(-fno-rtti)
set(CMAKE_UNITY_BUILD ON)       # most of the time to compile goes to the headers
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

function(carom_header_library target folder header)
  carom_borrow_headers(${folder} ${header})
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${carom_borrowed_headers})
  target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

carom_header_library(tomlplusplus::tomlplusplus toml++ toml.h)
carom_header_library(fmt::fmt fmt core.h
  FMT_HEADER_ONLY FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0 "FMT_STATIC_THOUSANDS_SEPARATOR=','")
