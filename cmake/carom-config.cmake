include(CMakeFindDependencyMacro)
find_dependency(hwy)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/carom-targets.cmake)
