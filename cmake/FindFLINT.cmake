# Finds FLINT 2.8.4 or later and GMP, which ship no CMake package of their own.
# Defines FLINT::FLINT, GMP::GMPXX and FLINT_VERSION.

find_path(FLINT_INCLUDE_DIR flint/flint.h)
find_library(FLINT_LIBRARY flint)
find_path(GMPXX_INCLUDE_DIR gmpxx.h)
find_library(GMP_LIBRARY gmp)
find_library(GMPXX_LIBRARY gmpxx)
mark_as_advanced(FLINT_INCLUDE_DIR FLINT_LIBRARY GMPXX_INCLUDE_DIR GMP_LIBRARY GMPXX_LIBRARY)

if(FLINT_INCLUDE_DIR)
  file(STRINGS ${FLINT_INCLUDE_DIR}/flint/flint.h FLINT_VERSION REGEX "#define FLINT_VERSION \"")
  string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" FLINT_VERSION "${FLINT_VERSION}")
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(FLINT
  REQUIRED_VARS FLINT_LIBRARY FLINT_INCLUDE_DIR GMP_LIBRARY GMPXX_LIBRARY GMPXX_INCLUDE_DIR
  VERSION_VAR FLINT_VERSION)

if(FLINT_FOUND AND NOT TARGET GMP::GMPXX)
  add_library(GMP::GMPXX INTERFACE IMPORTED)
  target_include_directories(GMP::GMPXX INTERFACE ${GMPXX_INCLUDE_DIR})
  target_link_libraries(GMP::GMPXX INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})
endif()

if(FLINT_FOUND AND NOT TARGET FLINT::FLINT)
  add_library(FLINT::FLINT INTERFACE IMPORTED)
  target_include_directories(FLINT::FLINT INTERFACE ${FLINT_INCLUDE_DIR})
  target_link_libraries(FLINT::FLINT INTERFACE ${FLINT_LIBRARY} GMP::GMPXX)

  # With two installations on a machine, a header of one and the library of the other would link
  # and then corrupt memory.
  if(NOT CMAKE_CROSSCOMPILING)
    include(CheckCXXSourceRuns)
    include(CMakePushCheckState)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_LIBRARIES FLINT::FLINT)
    check_cxx_source_runs([[
      #include <cstring>
      #include <gmp.h>
      #include <flint/flint.h>
      int main() { return std::strcmp(flint_version, FLINT_VERSION) != 0; }
    ]] FLINT_HEADER_MATCHES_LIBRARY)
    cmake_pop_check_state()
    if(NOT FLINT_HEADER_MATCHES_LIBRARY)
      unset(FLINT_HEADER_MATCHES_LIBRARY CACHE)
      message(FATAL_ERROR "The FLINT ${FLINT_VERSION} headers in ${FLINT_INCLUDE_DIR} do not work "
                          "with ${FLINT_LIBRARY}. Set CMAKE_PREFIX_PATH to one installation.")
    endif()
  endif()
endif()
