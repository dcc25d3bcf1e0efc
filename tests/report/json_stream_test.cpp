// Commas, nesting, escapes and large numbers in JSON.
#include "report/json_stream.hpp"

#include "report/pages.hpp"

namespace cyclodice::report {
namespace {

// What `write` gives as the items of an array.
std::string json_items(const std::function<void(JsonStream&)>& write) {
  std::string text;
  JsonStream json(into(text));
  json.array([&] { write(json); });
  return text.substr(1, text.size() - 3);
}

std::string json_string(std::string_view text) {
  return json_items([&](JsonStream& json) { json.string(text); });
}

std::string json_integer(const char* digits) {
  return json_items([&](JsonStream& json) { json.integer(Integer(digits)); });
}

std::string json_faces(const std::vector<std::int64_t>& faces) {
  return json_items([&](JsonStream& json) { json.ascending_integers(faces); });
}

}  // namespace

TEST_CASE("JSON strings") {
  CHECK(json_string("a\"b\\c\n\x1b") == R"("a\"b\\c\u000a\u001b")");
  CHECK(json_string("é≥🎲") == "\"é≥🎲\"");
  CHECK(json_string("a\xFFz") == "\"a�z\"");
}

TEST_CASE("an integer past 2^53 is a string, alone or in a list") {
  CHECK(json_integer("-9007199254740992") == "-9007199254740992");
  CHECK(json_integer("-9007199254740993") == "\"-9007199254740993\"");
  CHECK(json_integer("99999999999999999999") == "\"99999999999999999999\"");
  CHECK(json_faces({}) == "[]");
  CHECK(json_faces({-1, 0, 9007199254740992}) == "[-1,0,9007199254740992]");
  CHECK(json_faces({INT64_MIN, 0}) == R"(["-9223372036854775808",0])");
  CHECK(json_faces({0, 9007199254740993}) == R"([0,"9007199254740993"])");
}

TEST_CASE("commas come between values at every depth, and a newline after each outermost one") {
  std::string text;
  JsonStream json(into(text));
  json.object([&] {
    json.escaped_key("a\"").array([&] {
      json.object([] {});
      json.array([] {});
      json.null();
    });
    json.key("b").boolean(true);
    json.key("c").digits(7);
  });
  json.object([] {});
  CHECK(text == R"({"a\"":[{},[],null],"b":true,"c":"7"})"
                "\n{}\n");
}

TEST_CASE("a long line goes out before it ends") {
  std::string text;
  JsonStream json(into(text));
  json.array([&] {
    for (int row = 0; row < 10'000; ++row) json.object([] {});
    CHECK(text.size() > 20'000);
  });
  CHECK(text.size() == 30'002);
}

}  // namespace cyclodice::report
