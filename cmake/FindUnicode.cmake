# Finds utf8proc, which may ship no CMake package of its own, and iconv. Defines Unicode::Unicode.

find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
find_library(UTF8PROC_LIBRARY utf8proc)
find_library(SEPARATE_ICONV_LIBRARY iconv)
mark_as_advanced(UTF8PROC_INCLUDE_DIR UTF8PROC_LIBRARY SEPARATE_ICONV_LIBRARY)

# A libiconv beside the other libraries, as in a conda environment, hides the C library's header.
if(SEPARATE_ICONV_LIBRARY)
  set(Iconv_IS_BUILT_IN FALSE)
endif()
find_package(Iconv QUIET)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Unicode
  REQUIRED_VARS UTF8PROC_LIBRARY UTF8PROC_INCLUDE_DIR Iconv_FOUND)

if(Unicode_FOUND AND NOT TARGET Unicode::Unicode)
  add_library(Unicode::Unicode INTERFACE IMPORTED)
  target_include_directories(Unicode::Unicode INTERFACE ${UTF8PROC_INCLUDE_DIR})
  target_link_libraries(Unicode::Unicode INTERFACE ${UTF8PROC_LIBRARY} Iconv::Iconv)
endif()
