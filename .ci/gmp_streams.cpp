// Debian's libgmpxx has its stream operators for libstdc++ alone. These stand in under libc++.
#include <gmpxx.h>

#include <istream>
#include <ostream>
#include <string>

std::ostream& operator<<(std::ostream& out, mpz_srcptr x) { return out << mpz_class(x).get_str(); }
std::ostream& operator<<(std::ostream& out, mpq_srcptr x) { return out << mpq_class(x).get_str(); }

std::istream& operator>>(std::istream& in, mpz_ptr x) {
  std::string digits;
  if (in >> digits && mpz_set_str(x, digits.c_str(), 10) != 0) in.setstate(std::ios::failbit);
  return in;
}
