if(EMSCRIPTEN)
  # No threads, and one vector target chosen at compile time, for which the headers are enough.
  carom_layer(physics USES carom_base PRIVATE hwy::hwy)
  target_compile_definitions(carom_physics PRIVATE HWY_COMPILE_ONLY_STATIC)
else()
  find_package(hwy REQUIRED)
  find_package(TBB REQUIRED)
  carom_layer(physics USES carom_base PRIVATE hwy::hwy TBB::tbb)
  # The kernels use at most eight lanes, so these would only lengthen the build.
  target_compile_definitions(carom_physics PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
# Highway has this file include itself once for each kind of processor.
set_source_files_properties(kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
