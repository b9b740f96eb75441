# Only samara_core sees Kokkos and PETSc, so only it needs a device compiler.

file(GLOB model_sources CONFIGURE_DEPENDS math/*.cpp model/*.cpp modal/*.cpp)
add_library(samara_model STATIC ${model_sources})
target_include_directories(samara_model PUBLIC .)
target_link_libraries(samara_model PUBLIC fmt::fmt PRIVATE LAPACK::LAPACK)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(samara_io STATIC ${io_sources})
target_link_libraries(samara_io PUBLIC samara_model PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)

include(../config/cmake/presets.cmake)
samara_embed_presets(${CMAKE_CURRENT_BINARY_DIR}/presets.inc)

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

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp driver/*.cpp turbine/*.cpp ../plugins/controllers/*.cpp)
add_executable(samara ${cli_sources})
target_include_directories(samara PRIVATE ../plugins)
target_link_libraries(samara PRIVATE samara_io samara_core Boost::program_options Threads::Threads)
