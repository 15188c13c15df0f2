option(CAROM_STANDALONE "Link no other library: one thread, and the compiler's own vector target" OFF)
if(CAROM_STANDALONE)
  carom_layer(physics SEALED USES carom_base)
  carom_borrow_headers(hwy highway.h)
  target_include_directories(carom_physics SYSTEM PRIVATE ${carom_borrowed_headers})
  target_compile_definitions(carom_physics PRIVATE CAROM_ONE_THREAD HWY_COMPILE_ONLY_STATIC)
else()
  find_package(hwy REQUIRED)
  find_package(TBB REQUIRED)
  carom_layer(physics SEALED USES carom_base PRIVATE hwy::hwy TBB::tbb)
  # The kernels use at most eight lanes, so these would only lengthen the build.
  target_compile_definitions(carom_physics PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
# So that a user's shared library can hold them. Nothing replaces their functions there.
if(NOT EMSCRIPTEN)
  set_target_properties(carom_base carom_physics PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_compile_options(carom_physics PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
# Highway has this file include itself once for each kind of processor.
set_source_files_properties(kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# g++ packs the two halves of a Vec2 through memory, and the loads then wait for the stores.
target_compile_options(carom_physics PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
