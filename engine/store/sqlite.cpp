#include <sqlite3.h>

#include <map>

#include "store/database.hpp"

namespace sprawl::store {
namespace {

using SqliteHandle = std::unique_ptr<sqlite3, int (*)(sqlite3*)>;

Result<SqliteHandle> open_file(const Path& file, const char* first_words) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(absolute(file).c_str(), &opened);
  SqliteHandle handle(opened, sqlite3_close_v2);
  if (status != SQLITE_OK ||
      sqlite3_exec(opened, first_words, nullptr, nullptr, nullptr) != SQLITE_OK) {
    return fail("{}", sqlite3_errmsg(opened));
  }
  return handle;
}

class Sqlite final : public Database {
 public:
  Sqlite(SqliteHandle claim, SqliteHandle handle)
      : claim_(std::move(claim)), handle_(std::move(handle)) {}

 private:
  using Prepared = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  Result<> begin() override {
    return run({"BEGIN IMMEDIATE"}).transform([](const std::vector<Row>&) {});
  }

  static void bind(sqlite3_stmt* prepared, int place, const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
      sqlite3_bind_int64(prepared, place, *number);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text64(prepared, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    } else if (const auto* bytes = std::get_if<Bytes>(&value)) {
      // A null pointer would make it NULL.
      const void* data = bytes->empty() ? static_cast<const void*>("") : bytes->data();
      sqlite3_bind_blob64(prepared, place, data, bytes->size(), SQLITE_STATIC);
    }
  }

  static Value column(sqlite3_stmt* prepared, int place) {
    const int type = sqlite3_column_type(prepared, place);
    if (type == SQLITE_NULL || type == SQLITE_INTEGER) {
      return type == SQLITE_NULL ? Value() : std::int64_t{sqlite3_column_int64(prepared, place)};
    }
    const auto* data = static_cast<const char*>(sqlite3_column_blob(prepared, place));
    const std::span contents(data, sqlite3_column_bytes(prepared, place));
    return type == SQLITE_BLOB ? Value(Bytes(std::from_range, std::as_bytes(contents)))
                               : std::string(std::from_range, contents);
  }

  Result<std::vector<Row>> run(const Statement& statement) override {
    if (!prepared_.contains(statement.sql)) {
      sqlite3_stmt* made = nullptr;
      if (sqlite3_prepare_v2(handle_.get(), statement.sql.c_str(), -1, &made, nullptr) !=
          SQLITE_OK) {
        return fail("{}", sqlite3_errmsg(handle_.get()));
      }
      prepared_.emplace(statement.sql, Prepared(made, sqlite3_finalize));
    }
    sqlite3_stmt* prepared = prepared_.at(statement.sql).get();
    for (int place = 1; const Value& value : statement.values) {
      bind(prepared, place++, value);
    }
    Result<std::vector<Row>> rows;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
      Row& row = rows->emplace_back();
      for (int place = 0; place < sqlite3_column_count(prepared); ++place) {
        row.push_back(column(prepared, place));
      }
    }
    if (status != SQLITE_DONE) {
      rows = fail("{}", sqlite3_errmsg(handle_.get()));
    }
    sqlite3_reset(prepared);
    sqlite3_clear_bindings(prepared);
    return rows;
  }

  SqliteHandle claim_;  ///< Holds a lock on a file of its own, so that others can still read.
  SqliteHandle handle_;
  std::map<std::string, Prepared> prepared_;
};

}  // namespace

Result<std::unique_ptr<Database>> open_sqlite(const Path& file, Use use) {
  std::error_code error;
  create_directories(absolute(file).parent_path(), error);
  Result<SqliteHandle> handle = open_file(
      file, "PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  SPRAWL_TRY(handle);
  Result<SqliteHandle> claim = open_file(
      file.string() + "-lock", use == Use::sole ? "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"
                                                : "BEGIN; SELECT * FROM sqlite_schema");
  if (!claim) {
    return fail("another server is using it: {}", claim.error().message);
  }
  return std::make_unique<Sqlite>(std::move(*claim), std::move(*handle));
}

}  // namespace sprawl::store
