# Finds what samara stands on. The differences between Debian's packages and upstream's end here.

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out MPI's C++ bindings")
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_search_module(PETSC REQUIRED IMPORTED_TARGET PETSc>=3.18 petsc>=3.18)
pkg_search_module(SLEPC REQUIRED IMPORTED_TARGET SLEPc>=3.18 slepc>=3.18)
pkg_search_module(NETCDF REQUIRED IMPORTED_TARGET netcdf)
find_package(LAPACK REQUIRED)
find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(KokkosKernels REQUIRED)
add_library(samara_kokkos INTERFACE IMPORTED)
if(TARGET Kokkos::kokkoskernels)
  target_link_libraries(samara_kokkos INTERFACE Kokkos::kokkoskernels)
  get_target_property(samara_kokkos_type Kokkos::kokkoscore TYPE)
else()
  # Debian ships Kokkos as a part of Trilinos. The batched routines need only their headers.
  target_link_libraries(samara_kokkos INTERFACE trilinos_kokkoscore)
  target_include_directories(samara_kokkos SYSTEM INTERFACE ${KokkosKernels_INCLUDE_DIRS})
endif()

# What the library links to without its own files seeing it, which keeps them from the device compiler.
add_library(samara_links INTERFACE IMPORTED)
foreach(library samara_kokkos PkgConfig::SLEPC PkgConfig::PETSC PkgConfig::NETCDF yaml-cpp::yaml-cpp LAPACK::LAPACK)
  target_link_libraries(samara_links INTERFACE $<LINK_ONLY:${library}>)
endforeach()

# A process must have one Kokkos, so a static Kokkos makes a static samara.
if(samara_kokkos_type STREQUAL "STATIC_LIBRARY")
  set(samara_linkage STATIC)
else()
  set(samara_linkage SHARED)
endif()
