# What `cmake --install` puts where, the package for find_package, and the .deb.

set(SAMARA_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python module goes, below the prefix")
set(SAMARA_LEVELS "" CACHE STRING "For the package: levels of x86-64 whose libraries are built in folders of their names")
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/samara)

file(RELATIVE_PATH program_to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(samara PROPERTIES INSTALL_RPATH $ORIGIN/${program_to_library} EXPORT_NAME program)
set_target_properties(samara samara_library PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS samara samara_library samara_plugin EXPORT samara_targets)

install(DIRECTORY source/api/samara TYPE INCLUDE)
install(DIRECTORY source/math source/model DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/samara/plugin FILES_MATCHING PATTERN *.hpp)
install(FILES source/runtime/input_error.hpp source/runtime/portable.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/samara/plugin/runtime)
install(FILES source/turbine/controller.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/samara/plugin/turbine)
install(DIRECTORY docs tutorials TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES config/samara.schema.json DESTINATION ${CMAKE_INSTALL_DOCDIR}/config)

if(samara_linkage STREQUAL "SHARED")
  install(DIRECTORY source/python/samara DESTINATION ${SAMARA_PYTHON_DIR} FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
  file(RELATIVE_PATH module_to_library ${CMAKE_INSTALL_PREFIX}/${SAMARA_PYTHON_DIR}/samara ${CMAKE_INSTALL_FULL_LIBDIR})
  set(soname $<TARGET_SONAME_FILE_NAME:samara_library>)
  # The dynamic loader takes the highest level that the processor has, if it is left to find the library.
  foreach(level ${SAMARA_LEVELS})
    install(FILES ${PROJECT_BINARY_DIR}/${level}/$<TARGET_FILE_NAME:samara_library> RENAME ${soname}
      DESTINATION ${CMAKE_INSTALL_LIBDIR}/glibc-hwcaps/${level})
  endforeach()
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/installed/_location.py
    CONTENT "LIBRARY = \"$<$<NOT:$<BOOL:${SAMARA_LEVELS}>>:${module_to_library}/>${soname}\"\n")
  install(FILES ${PROJECT_BINARY_DIR}/installed/_location.py DESTINATION ${SAMARA_PYTHON_DIR}/samara)
  set(find_dependencies "")
else()
  install(FILES config/cmake/dependencies.cmake DESTINATION ${package_dir})
  # A caller must link the very libraries that samara was built with.
  set(find_dependencies "if(NOT TARGET samara_kokkos)\n")
  foreach(name Kokkos_DIR KokkosKernels_DIR MPI_CXX_COMPILER)
    string(APPEND find_dependencies "  set(${name} \"${${name}}\" CACHE PATH \"As samara was built\")\n")
  endforeach()
  string(APPEND find_dependencies
    "  set(ENV{PKG_CONFIG_PATH} \"${PETSC_LIBDIR}/pkgconfig:${SLEPC_LIBDIR}/pkgconfig:\$ENV{PKG_CONFIG_PATH}\")\n"
    "  include(\${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)\nendif()\n")
endif()

include(CMakePackageConfigHelpers)
install(EXPORT samara_targets NAMESPACE samara:: FILE targets.cmake DESTINATION ${package_dir})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/installed/samara-config.cmake
  CONTENT "@find_dependencies@include(\${CMAKE_CURRENT_LIST_DIR}/targets.cmake)\n" @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/installed/samara-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/installed/samara-config.cmake ${PROJECT_BINARY_DIR}/installed/samara-config-version.cmake
  DESTINATION ${package_dir})

# A package goes to other machines, so a build for this processor alone makes none.
if(PROJECT_IS_TOP_LEVEL AND (SAMARA_ARCH OR NOT SAMARA_NATIVE))
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The samara project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Flexible multibody dynamics for wind turbines")
  set(CPACK_PACKAGE_DESCRIPTION "The program, the library with its C++, C and Python interfaces, and the manual.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "openmpi-bin")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-numpy")
  include(CPack)
endif()
