# A project of its own, as a user of the library would write it.
cmake_minimum_required(VERSION 3.25)
project(carom_examples LANGUAGES CXX)

if(CAROM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(carom)
elseif(NOT TARGET carom::carom)
  find_package(carom 0.1 REQUIRED)
endif()

foreach(example drop pi)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE carom::carom)
endforeach()
