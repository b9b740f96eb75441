find_package(doctest REQUIRED)

# Runs the program and reads what it writes. Tests and benchmarks share it.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(samara_test_support STATIC ${support_sources})
target_include_directories(samara_test_support PUBLIC .)
target_link_libraries(samara_test_support PUBLIC samara_io PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(samara_test_support PRIVATE SAMARA_MPIEXEC="${MPIEXEC_EXECUTABLE}")

# Unit tests reach into the solver; the others use the program as its users do.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(samara_unit_tests ${unit_sources})
target_link_libraries(samara_unit_tests PRIVATE samara_core samara_internals samara_test_support doctest::doctest)

file(GLOB program_sources CONFIGURE_DEPENDS program/*.cpp verification/*.cpp)
add_executable(samara_program_tests ${program_sources})
target_link_libraries(samara_program_tests PRIVATE samara_test_support doctest::doctest nlohmann_json::nlohmann_json)
target_compile_options(samara_program_tests PRIVATE -O0)
add_library(mock_discon MODULE plugins/mock_discon.cpp)
add_dependencies(samara_program_tests samara mock_discon)

# Callers of the library: C++ in the tests' own process, and the rest as programs and plugins that the tests start.
file(GLOB library_sources CONFIGURE_DEPENDS library/*.cpp)
add_executable(samara_library_tests ${library_sources} program/main.cpp)
target_link_libraries(samara_library_tests PRIVATE samara::samara samara_test_support doctest::doctest)
target_compile_options(samara_library_tests PRIVATE -O0)
add_executable(host_caller callers/host.cpp)
target_link_libraries(host_caller PRIVATE samara::samara PkgConfig::PETSC MPI::MPI_CXX)
add_executable(c_caller callers/steps.c)
add_executable(c_commands callers/commands.c)
add_executable(cpp_commands callers/commands.cpp)
foreach(caller c_caller c_commands cpp_commands)
  target_link_libraries(${caller} PRIVATE samara::samara)
endforeach()
add_library(diagonal_solver MODULE plugins/diagonal_solver.cpp)
target_link_libraries(diagonal_solver PRIVATE PkgConfig::PETSC MPI::MPI_CXX)
add_dependencies(samara_program_tests host_caller c_caller c_commands cpp_commands diagonal_solver)

# The tutorials build these themselves, from an installation. Here they get the warnings and the lint.
add_library(tutorial_code OBJECT ../tutorials/12-coupling/couple.cpp ../tutorials/13-plugin/square_law.cpp)
target_link_libraries(tutorial_code PRIVATE samara::samara samara::plugin)

# The fuzzers are a project of their own, for Clang. Here they get the warnings and the lint.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_code OBJECT ${fuzz_sources})
target_link_libraries(fuzz_code PRIVATE samara_test_support)
target_compile_options(fuzz_code PRIVATE -O0)

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(samara_benchmarks ${benchmark_sources})
target_link_libraries(samara_benchmarks PRIVATE samara_test_support nlohmann_json::nlohmann_json)
add_dependencies(samara_benchmarks samara c_caller c_commands cpp_commands)

# One CTest test for each file. A file whose cases all need ../shared/cases is reported as skipped without it.
foreach(group unit program library)
  foreach(source ${${group}_sources})
    file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    if(name MATCHES "_test.cpp$")
      add_test(NAME ${name} COMMAND samara_${group}_tests --source-file=*/${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 900)
    endif()
  endforeach()
endforeach()
