#include <mariadb/mysql.h>

#include <algorithm>
#include <map>

#include "core/process.hpp"
#include "store/database.hpp"

namespace sprawl::store {
namespace {

class Mysql final : public Database {
 public:
  Result<> connect(const MysqlAddress& address, Use use) {
    constexpr unsigned patience = 10;  // Seconds.
    MYSQL* link = handle_.get();
    for (const auto wait :
         {MYSQL_OPT_CONNECT_TIMEOUT, MYSQL_OPT_READ_TIMEOUT, MYSQL_OPT_WRITE_TIMEOUT}) {
      mysql_options(link, wait, &patience);
    }
    const unsigned protocol = MYSQL_PROTOCOL_TCP;
    const unsigned no_files = 0;
    const my_bool verifies = address.authority.empty() ? 0 : 1;
    const my_bool encrypts = 1;
    mysql_options(link, MYSQL_OPT_PROTOCOL, &protocol);
    mysql_options(link, MYSQL_OPT_LOCAL_INFILE, &no_files);
    mysql_options(link, MYSQL_SET_CHARSET_NAME, "utf8mb4");
    mysql_options(link, MYSQL_PLUGIN_DIR, resource_path("mysql").c_str());
    mysql_options(link, MYSQL_OPT_SSL_ENFORCE, &encrypts);
    mysql_options(link, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
    if (verifies != 0) {
      mysql_options(link, MYSQL_OPT_SSL_CA, address.authority.c_str());
    }
    if (mysql_real_connect(link, address.host.c_str(), address.user.c_str(),
                           address.password.c_str(), address.database.c_str(), address.port,
                           nullptr, 0) == nullptr) {
      return fail("{}", mysql_error(link));
    }
    // A connection that has died unnoticed must not hold the lock for hours.
    SPRAWL_TRY(say(use == Use::sole
                       ? "SET SESSION wait_timeout = 120"
                       : "SET SESSION wait_timeout = 3, transaction_isolation = 'READ-COMMITTED'"));
    const auto claimed = run({use == Use::sole ? "SELECT GET_LOCK(SHA2(DATABASE(), 224), 3)"
                                               : "SELECT IS_FREE_LOCK(SHA2(DATABASE(), 224))"});
    SPRAWL_TRY(claimed);
    if (claimed->empty() || claimed->front() != Row{std::int64_t{1}}) {
      return fail("another server is using it");
    }
    return {};
  }

 private:
  using Prepared = std::unique_ptr<MYSQL_STMT, my_bool (*)(MYSQL_STMT*)>;

  Result<> say(const char* words) {
    return mysql_query(handle_.get(), words) == 0 ? Result<>()
                                                  : fail("{}", mysql_error(handle_.get()));
  }

  Result<> begin() override { return say("START TRANSACTION"); }

  /// The library only reads through it.
  static MYSQL_BIND binding_of(const Value& value) {
    MYSQL_BIND binding{.buffer_type = MYSQL_TYPE_NULL};
    const auto point = [&](enum_field_types type, const void* data, std::size_t size) {
      binding.buffer_type = type;
      binding.buffer = const_cast<void*>(size > 0 ? data : "");
      binding.buffer_length = size;
    };
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
      point(MYSQL_TYPE_LONGLONG, number, sizeof *number);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      point(MYSQL_TYPE_STRING, text->data(), text->size());
    } else if (const auto* bytes = std::get_if<Bytes>(&value)) {
      point(MYSQL_TYPE_LONG_BLOB, bytes->data(), bytes->size());
    }
    return binding;
  }

  static Value column(MYSQL_STMT* prepared, unsigned place, const MYSQL_FIELD& field,
                      std::size_t size) {
    constexpr unsigned binary = 63;  // The number of that character set.
    Value value = IS_NUM(field.type)          ? Value(std::int64_t{0})
                  : field.charsetnr == binary ? Value(Bytes(size))
                                              : Value(std::string(size, ' '));
    if (MYSQL_BIND binding = binding_of(value); binding.buffer_length > 0) {
      unsigned long length = 0;
      my_bool cut = 0;
      binding.length = &length;
      binding.error = &cut;
      mysql_stmt_fetch_column(prepared, &binding, place, 0);
    }
    return value;
  }

  /// A first fetch into no room gives each column's size.
  static Result<std::vector<Row>> rows_of(MYSQL_STMT* prepared) {
    const std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)> shape(
        mysql_stmt_result_metadata(prepared), mysql_free_result);
    std::vector<Row> rows;
    if (!shape) {
      return rows;
    }
    const unsigned count = mysql_num_fields(shape.get());
    std::vector<unsigned long> sizes(count);
    std::vector<my_bool> nulls(count);
    std::vector<MYSQL_BIND> bindings;
    bindings.reserve(count);
    for (unsigned place = 0; place < count; ++place) {
      bindings.push_back(
          {.length = &sizes[place], .is_null = &nulls[place], .buffer_type = MYSQL_TYPE_BLOB});
    }
    int status = mysql_stmt_bind_result(prepared, bindings.data()) != 0
                     ? 1
                     : mysql_stmt_store_result(prepared);
    while (status != 1 && (status = mysql_stmt_fetch(prepared)) != MYSQL_NO_DATA && status != 1) {
      Row& row = rows.emplace_back();
      for (unsigned place = 0; place < count; ++place) {
        const MYSQL_FIELD& field = *mysql_fetch_field_direct(shape.get(), place);
        row.push_back(nulls[place] != 0 ? Value() : column(prepared, place, field, sizes[place]));
      }
    }
    if (status == 1) {
      return fail("{}", mysql_stmt_error(prepared));
    }
    mysql_stmt_free_result(prepared);
    return rows;
  }

  Result<std::vector<Row>> run(const Statement& statement) override {
    if (!prepared_.contains(statement.sql)) {
      Prepared made(mysql_stmt_init(handle_.get()), mysql_stmt_close);
      if (!made ||
          mysql_stmt_prepare(made.get(), statement.sql.data(), statement.sql.size()) != 0) {
        return fail("{}", made ? mysql_stmt_error(made.get()) : mysql_error(handle_.get()));
      }
      prepared_.emplace(statement.sql, std::move(made));
    }
    MYSQL_STMT* prepared = prepared_.at(statement.sql).get();
    std::vector<MYSQL_BIND> bindings(mysql_stmt_param_count(prepared), binding_of({}));
    std::ranges::transform(
        std::span(statement.values).first(std::min(statement.values.size(), bindings.size())),
        bindings.begin(), binding_of);
    if (mysql_stmt_bind_param(prepared, bindings.data()) != 0 ||
        mysql_stmt_execute(prepared) != 0) {
      return fail("{}", mysql_stmt_error(prepared));
    }
    return rows_of(prepared);
  }

  std::unique_ptr<MYSQL, void (*)(MYSQL*)> handle_{mysql_init(nullptr), mysql_close};
  std::map<std::string, Prepared> prepared_;
};

}  // namespace

Result<std::unique_ptr<Database>> open_mysql(const MysqlAddress& address, Use use) {
  auto database = std::make_unique<Mysql>();
  SPRAWL_TRY(database->connect(address, use));
  return database;
}

}  // namespace sprawl::store
