// Included before every file, this gives glibc the 64-bit types of macOS and WebAssembly.
#pragma once

#define _BITS_STDINT_INTN_H 1
#define _BITS_STDINT_UINTN_H 1
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;

#include <stdint.h>

#undef __INT64_C
#undef __UINT64_C
#undef INT64_C
#undef UINT64_C
#define __INT64_C(digits) digits##LL
#define __UINT64_C(digits) digits##ULL
#define INT64_C __INT64_C
#define UINT64_C __UINT64_C
