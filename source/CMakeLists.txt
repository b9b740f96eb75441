# Only samara_core sees Kokkos and PETSc, so only it needs a device compiler.

file(GLOB model_sources CONFIGURE_DEPENDS math/*.cpp model/*.cpp)
add_library(samara_model STATIC ${model_sources})
target_include_directories(samara_model PUBLIC .)
target_link_libraries(samara_model PUBLIC fmt::fmt)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(samara_io STATIC ${io_sources})
target_link_libraries(samara_io PUBLIC samara_model PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)

file(GLOB core_sources CONFIGURE_DEPENDS
  runtime/*.cpp elements/*.cpp system/*.cpp solve/*.cpp analysis/*.cpp ../plugins/solvers/*.cpp)
if(core_sources)
add_library(samara_core STATIC ${core_sources})
target_link_libraries(samara_core PUBLIC samara_model PRIVATE samara_kokkos PkgConfig::PETSC MPI::MPI_CXX LAPACK::LAPACK)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
if(cli_sources AND core_sources)
add_executable(samara ${cli_sources})
target_link_libraries(samara PRIVATE samara_io samara_core Boost::program_options)
endif()
