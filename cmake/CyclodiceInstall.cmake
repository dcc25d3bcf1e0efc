# What `cmake --install` installs, in the components program, mpi, library and development.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_target_property(library_type cyclodice TYPE)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cyclodice)

# An installed file still finds a FLINT that lives outside the system's folders.
set_target_properties(cyclodice PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INSTALL_RPATH_USE_LINK_PATH ON)

function(cyclodice_install_program target component)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  if(library_type STREQUAL SHARED_LIBRARY)
    file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_library}")
  endif()
  install(TARGETS ${target} COMPONENT ${component} ${ARGN})
endfunction()

if(TARGET cyclodice_cli)
  cyclodice_install_program(cyclodice_cli program)
  install(FILES docs/cyclodice.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
  install(FILES scripts/completion/cyclodice.bash RENAME cyclodice
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT program)
  install(FILES scripts/completion/_cyclodice
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions COMPONENT program)
  install(FILES LICENSE TYPE DOC COMPONENT program)
endif()
if(TARGET cyclodice_mpi)
  cyclodice_install_program(cyclodice_mpi mpi OPTIONAL)
endif()

install(TARGETS cyclodice EXPORT cyclodice
        ARCHIVE COMPONENT development
        LIBRARY COMPONENT library NAMELINK_COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/cyclodice TYPE INCLUDE COMPONENT development)

install(EXPORT cyclodice NAMESPACE cyclodice:: FILE cyclodiceTargets.cmake
        DESTINATION ${package_folder} COMPONENT development)
configure_file(cmake/cyclodiceConfig.cmake.in cyclodiceConfig.cmake @ONLY)
write_basic_package_version_file(cyclodiceConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/cyclodiceConfig.cmake
              ${PROJECT_BINARY_DIR}/cyclodiceConfigVersion.cmake
              cmake/FindFLINT.cmake cmake/FindUnicode.cmake
        DESTINATION ${package_folder} COMPONENT development)

# The pkg-config file gives its paths from its own folder, so that `--install --prefix` works.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_requires gmpxx)
set(pc_libraries -lcyclodice)
if(library_type STREQUAL STATIC_LIBRARY)
  # Not every build of these has a pkg-config file.
  foreach(library IN ITEMS ${FLINT_LIBRARY} ${UTF8PROC_LIBRARY} ${SEPARATE_ICONV_LIBRARY})
    if(library MATCHES "^(.*)/lib([^/.]+)[^/]*$")
      if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
        string(APPEND pc_libraries " -L${CMAKE_MATCH_1}")
      endif()
      string(APPEND pc_libraries " -l${CMAKE_MATCH_2}")
    endif()
  endforeach()
  string(APPEND pc_requires " tbb")
endif()
configure_file(cmake/cyclodice.pc.in cyclodice.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cyclodice.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
