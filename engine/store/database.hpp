// A connection to SQLite or to MySQL. Values reach it only through prepared statements.
#pragma once

#include <memory>
#include <variant>

#include "core/files.hpp"

namespace sprawl::store {

using Value = std::variant<std::monostate, std::int64_t, std::string, Bytes>;
using Row = std::vector<Value>;

struct Statement {
  std::string sql;  ///< With a `?` for each value.
  Row values;
};

struct MysqlAddress {
  std::string host;
  std::uint16_t port = 3306;
  std::string user;
  std::string password;
  std::string database;
  Path authority;  ///< If there is one, the server needs a certificate that it has signed.
};

/// Every call waits, and is for one thread at a time. No error holds a password or a value.
class Database {
 public:
  virtual ~Database() = default;

  /// All or none. Gives the rows of the last. Once it has succeeded, the changes outlast a crash.
  [[nodiscard]] Result<std::vector<Row>> transact(std::span<const Statement> statements);

 protected:
  [[nodiscard]] virtual Result<> begin() = 0;
  [[nodiscard]] virtual Result<std::vector<Row>> run(const Statement& statement) = 0;
};

enum class Use : std::uint8_t {
  sole,
  shared,  ///< By a cluster. MySQL then ends a connection that is silent for 3 s, and its locks.
};

/// Makes the file if there is none. Both refuse a database that a server has for its sole use.
[[nodiscard]] Result<std::unique_ptr<Database>> open_sqlite(const Path& file, Use use = Use::sole);
[[nodiscard]] Result<std::unique_ptr<Database>> open_mysql(const MysqlAddress& address,
                                                           Use use = Use::sole);

}  // namespace sprawl::store
