// Binds databases, Valkey and the hashing of passwords. Other threads run Python during a wait.
#include <nanobind/stl/unique_ptr.h>

#include "script/module.hpp"
#include "script/wire_text.hpp"
#include "store/database.hpp"
#include "store/passwords.hpp"
#include "store/valkey.hpp"

namespace sprawl {
namespace {

auto without_python(const auto& work) {
  auto result = [&] {
    const nb::gil_scoped_release released;
    return work();
  }();
  return take(std::move(result));
}

store::Value stored_value(nb::handle value) {
  if (nb::isinstance<nb::bytes>(value)) {
    return engine_bytes(nb::borrow<nb::bytes>(value));
  }
  if (nb::isinstance<nb::str>(value)) {
    return nb::cast<std::string>(value);
  }
  return value.is_none() ? store::Value() : nb::cast<std::int64_t>(value);
}

nb::object python_value(const store::Value& value) {
  if (const auto* bytes = std::get_if<Bytes>(&value)) {
    return python_bytes(*bytes);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    return python_text(*text);
  }
  const auto* number = std::get_if<std::int64_t>(&value);
  return number != nullptr ? nb::cast(*number) : nb::none();
}

nb::list transact(store::Database& database,
                  const std::vector<std::tuple<std::string, nb::tuple>>& given) {
  std::vector<store::Statement> statements;
  for (const auto& [sql, values] : given) {
    store::Row& row = statements.emplace_back(sql).values;
    for (const nb::handle value : values) {
      row.push_back(stored_value(value));
    }
  }
  nb::list rows;
  for (const store::Row& row : without_python([&] { return database.transact(statements); })) {
    nb::list values;
    for (const store::Value& value : row) {
      values.append(python_value(value));
    }
    rows.append(nb::tuple(values));
  }
  return rows;
}

store::Use use_of(bool shared) {
  return shared ? store::Use::shared : store::Use::sole;
}

/// An error is a `str`, and a push a `tuple`.
nb::object python_reply(const store::Reply& reply) {
  using Kind = store::Reply::Kind;
  nb::list items;
  for (const store::Reply& item : reply.items) {
    items.append(python_reply(item));
  }
  switch (reply.kind) {
    case Kind::number:
      return nb::cast(reply.number);
    case Kind::text:
      return python_bytes(std::as_bytes(std::span(reply.text)));
    case Kind::error:
      return python_text(reply.text);
    case Kind::list:
      return items;
    case Kind::push:
      return nb::tuple(items);
    default:
      return nb::none();
  }
}

void bind_valkey(nb::module_& module) {
  using store::Valkey;
  nb::class_<Valkey>(module, "Valkey")
      .def_static("open", [](const std::string& host,
                             std::uint16_t port) { return take(Valkey::open(host, port)); })
      .def("send",
           [](Valkey& valkey, const std::vector<nb::bytes>& given) {
             std::vector<std::string_view> words;
             words.reserve(given.size());
             for (const nb::bytes& word : given) {
               words.emplace_back(word.c_str(), word.size());
             }
             valkey.send(words);
           })
      .def("exchange",
           [](Valkey& valkey) {
             return python_reply(
                 {.kind = store::Reply::Kind::list, .items = take(valkey.exchange())});
           })
      .def("fileno", &Valkey::descriptor);
}

}  // namespace

void bind_store(nb::module_& module) {
  bind_valkey(module);
  nb::class_<store::Database>(module, "Database").def("transact", transact);
  module.def("open_sqlite", [](const Path& file, bool shared) {
    return without_python([&] { return store::open_sqlite(file, use_of(shared)); });
  });
  module.def("open_mysql", [](const std::string& host, std::uint16_t port, const std::string& user,
                              const std::string& password, const std::string& name,
                              const std::string& authority, bool shared) {
    return without_python([&] {
      return store::open_mysql({host, port, user, password, name, authority}, use_of(shared));
    });
  });
  module.def("argon2id", [](const std::string& password, const nb::bytes& salt,
                            std::uint32_t kibibytes, std::uint32_t passes) {
    const Bytes copied = engine_bytes(salt);
    return python_bytes(
        without_python([&] { return store::argon2id(password, copied, {kibibytes, passes}); }));
  });
}

}  // namespace sprawl
