// All of the project's JSON syntax. It is written as it comes, one outermost value a line.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "report/page.hpp"

namespace cyclodice::report {

class JsonStream {
 public:
  explicit JsonStream(TextSink sink) : sink_(std::move(sink)) {}

  /// Within an object, this comes before each value.
  JsonStream& key(std::string_view name);

  template <class WriteMembers>
  void object(const WriteMembers& write_members) {
    open('{');
    write_members();
    close('}');
  }

  template <class Items, class WriteItem>
  void array(const Items& items, const WriteItem& write_item) {
    array([&] {
      for (const auto& item : items) write_item(item);
    });
  }

  template <class WriteItems>
  void array(const WriteItems& write_items) {
    open('[');
    write_items();
    close(']');
  }

  void string(std::string_view text);
  void boolean(bool value) { literal(value ? "true" : "false"); }
  void null() { literal("null"); }

  /// A number, or a string past 2^53, where many JSON readers would round it.
  void integer(std::int64_t value);
  void integer(const Integer& value);

  /// An array of integer()s, at the speed that billions of faces need.
  void ascending_integers(std::span<const std::int64_t> values);

  /// A string whatever its size, so that a field which is often long keeps one type.
  void digits(const Integer& value) { quoted(value.get_str()); }

 private:
  void literal(std::string_view text);
  void quoted(std::string_view escaped);
  void open(char bracket);
  void close(char bracket);

  TextSink sink_;
  std::string pending_;
  std::size_t depth_ = 0;
  bool after_value_ = false;
};

}  // namespace cyclodice::report
