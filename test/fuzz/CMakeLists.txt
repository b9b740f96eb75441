# The fuzzers: a project apart, for Clang, that needs no MPI, PETSc or Kokkos. docs/building.md says how to run them.
cmake_minimum_required(VERSION 3.22)
project(samara_fuzzers LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,address,undefined)

find_package(PkgConfig REQUIRED)
pkg_search_module(LIBRARIES REQUIRED IMPORTED_TARGET netcdf)
pkg_search_module(YAML REQUIRED IMPORTED_TARGET yaml-cpp)
find_package(LAPACK REQUIRED)
find_package(fmt REQUIRED)

cmake_path(SET top NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${top}/source/math/*.cpp ${top}/source/model/*.cpp ${top}/source/io/*.cpp)
list(FILTER sources EXCLUDE REGEX "/source/io/(profile|report|results)/")
foreach(name checkpoint comparison netcdf output_file result_file series_reader statistics)
  list(APPEND sources ${top}/source/io/results/${name}.cpp)
endforeach()
add_library(readers STATIC ${sources} harness.cpp)
target_include_directories(readers PUBLIC ${top}/source ..)
target_link_libraries(readers PUBLIC fmt::fmt LAPACK::LAPACK PkgConfig::LIBRARIES PkgConfig::YAML)
target_precompile_headers(readers PRIVATE <algorithm> <filesystem> <functional> <map> <vector> <fmt/format.h>)

file(GLOB targets CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source ${targets})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE readers)
  target_precompile_headers(${name} REUSE_FROM readers)
endforeach()
