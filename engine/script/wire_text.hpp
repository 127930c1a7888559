// Passes what has come from a network or a database to Python.
#pragma once

#include "net/messages.hpp"
#include "online/world_rows.hpp"
#include "script/binding.hpp"

namespace sprawl {

inline nb::bytes python_bytes(std::span<const std::byte> bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}

inline Bytes engine_bytes(const nb::bytes& bytes) {
  return {std::from_range, std::as_bytes(std::span(bytes.c_str(), bytes.size()))};
}

/// The head, each tree with its id, and the ids of those that are gone.
inline nb::tuple python_rows(const WorldRows& rows) {
  nb::list trees;
  for (const auto& [id, bytes] : rows.trees) {
    trees.append(nb::make_tuple(id, python_bytes(bytes)));
  }
  return nb::make_tuple(python_bytes(rows.head), trees, rows.removed);
}

/// It need not be UTF-8.
inline nb::object python_text(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

/// A kind, two texts and a number.
inline nb::tuple tuple_of(const net::Message& message) {
  const auto made = [](const char* kind, std::string_view first, std::string_view second,
                       int number = 0) {
    return nb::make_tuple(kind, python_text(first), python_text(second), number);
  };
  if (const auto* login = std::get_if<net::Login>(&message)) {
    return made("login", login->name, login->password, static_cast<int>(login->kind));
  }
  if (const auto* call = std::get_if<net::Call>(&message)) {
    return made("call", call->method, call->arguments);
  }
  if (const auto* chat = std::get_if<net::Chat>(&message)) {
    return made("chat", chat->speaker, chat->text);
  }
  const auto* refusal = std::get_if<net::Refusal>(&message);
  return made(refusal != nullptr ? "gone" : "", refusal != nullptr ? refusal->reason : "", "");
}

}  // namespace sprawl
