# Only samara_core sees Kokkos and PETSc, so only it needs a device compiler.

file(GLOB model_sources CONFIGURE_DEPENDS math/*.cpp model/*.cpp modal/*.cpp)
add_library(samara_model STATIC ${model_sources})
target_include_directories(samara_model PUBLIC .)
target_link_libraries(samara_model PUBLIC fmt::fmt PRIVATE LAPACK::LAPACK)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(samara_io STATIC ${io_sources})
target_link_libraries(samara_io PUBLIC samara_model PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json PkgConfig::NETCDF)
target_include_directories(samara_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

include(../config/cmake/embed.cmake)
samara_embed(${CMAKE_CURRENT_BINARY_DIR}/presets.inc STEM ../config/solvers/*.opts)
samara_embed(${CMAKE_CURRENT_BINARY_DIR}/report.inc FILENAME io/report/*.html io/report/*.css io/report/*.js)

# What code needs that reaches below Simulation: the core itself, and its unit tests.
add_library(samara_internals INTERFACE)
target_include_directories(samara_internals INTERFACE ../plugins)
target_link_libraries(samara_internals INTERFACE samara_kokkos PkgConfig::SLEPC PkgConfig::PETSC)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
  runtime/*.cpp elements/*.cpp system/*.cpp solve/*.cpp analysis/*.cpp ../plugins/solvers/*.cpp)
add_library(samara_core STATIC ${core_sources})
target_include_directories(samara_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(samara_core PRIVATE SAMARA_VERSION="${PROJECT_VERSION}")
target_link_libraries(samara_core PUBLIC samara_model MPI::MPI_CXX PRIVATE samara_internals ${CMAKE_DL_LIBS})
if(NOT "CUDA" IN_LIST Kokkos_DEVICES)
  set_source_files_properties(elements/beam_kernels.cpp system/state.cpp solve/vectors.cpp solve/resident_vector.cpp ../plugins/solvers/condensed/fronts.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()

# The library holds all but the command line.
file(GLOB library_sources CONFIGURE_DEPENDS api/*.cpp driver/*.cpp turbine/*.cpp ../plugins/controllers/*.cpp)
add_library(samara_library ${samara_linkage} ${library_sources}
  $<TARGET_OBJECTS:samara_core> $<TARGET_OBJECTS:samara_io> $<TARGET_OBJECTS:samara_model>)
set_target_properties(samara_library PROPERTIES OUTPUT_NAME samara EXPORT_NAME samara
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(samara_library PRIVATE . ../plugins
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(samara_library PUBLIC cxx_std_20)
target_link_libraries(samara_library PRIVATE fmt::fmt MPI::MPI_CXX Threads::Threads ${CMAKE_DL_LIBS} samara_links)
target_link_options(samara_library PRIVATE LINKER:-Bsymbolic-functions LINKER:--as-needed)
add_library(samara::samara ALIAS samara_library)

# For a controller or a solver that is built apart and loaded into samara.
add_library(samara_plugin INTERFACE)
set_target_properties(samara_plugin PROPERTIES EXPORT_NAME plugin)
target_include_directories(samara_plugin INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/samara/plugin>)
target_compile_features(samara_plugin INTERFACE cxx_std_20)
add_library(samara::plugin ALIAS samara_plugin)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(samara ${cli_sources})
target_link_libraries(samara PRIVATE samara_library samara_plugin fmt::fmt MPI::MPI_CXX Boost::program_options)
if(samara_linkage STREQUAL "STATIC")
  set_target_properties(samara PROPERTIES ENABLE_EXPORTS ON)
endif()

# The Python module calls the shared library.
if(samara_linkage STREQUAL "SHARED")
  file(GLOB python_sources CONFIGURE_DEPENDS python/samara/*.py)
  foreach(file ${python_sources})
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${PROJECT_BINARY_DIR}/python/samara/${name} COPYONLY)
  endforeach()
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/python/samara/_location.py
    CONTENT "LIBRARY = \"../../$<TARGET_SONAME_FILE_NAME:samara_library>\"\n")
endif()
