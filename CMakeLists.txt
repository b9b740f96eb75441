cmake_minimum_required(VERSION 3.22)
project(samara VERSION 0.1.0 LANGUAGES C CXX)

option(SAMARA_NATIVE "Optimise for the processor that builds" ON)
option(SAMARA_WERROR "Treat warnings as errors" OFF)
option(SAMARA_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(config/cmake/dependencies.cmake)
include(config/cmake/compiler.cmake)

add_subdirectory(source)
if(SAMARA_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
