# `cpack` makes one Debian package for each component, so that the program needs neither MPI nor
# any headers. The packages hold the static library; a shared build defines none.
if(BUILD_SHARED_LIBS)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The cyclodice authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME cyclodice)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Exact probabilities of dice rolls, and every set of dice with the same sums.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME cyclodice-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MPI_DESCRIPTION "Counts re-labellings of dice on many machines, under MPI.")

# The static library works only with the minor version of FLINT that it was compiled against.
string(REGEX MATCH "^([0-9]+)\\.([0-9]+)" flint_series ${FLINT_VERSION})
math(EXPR flint_next_minor "${CMAKE_MATCH_2} + 1")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libcyclodice-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
string(JOIN ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
  "libflint-dev (>= ${flint_series})" "libflint-dev (<< ${CMAKE_MATCH_1}.${flint_next_minor})"
  libgmp-dev "libtbb-dev (>= 2021)" libutf8proc-dev)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
    "The C++20 library: headers, a static library, and CMake and pkg-config files.")

set(CPACK_COMPONENTS_ALL development)
if(TARGET cyclodice_cli)
  list(APPEND CPACK_COMPONENTS_ALL program)
endif()
if(TARGET cyclodice_mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
endif()
include(CPack)
