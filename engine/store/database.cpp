#include "store/database.hpp"

namespace sprawl::store {

Result<std::vector<Row>> Database::transact(std::span<const Statement> statements) {
  SPRAWL_TRY(begin());
  Result<std::vector<Row>> rows;
  for (const Statement& statement : statements) {
    rows = rows ? run(statement) : rows;
  }
  const Result<std::vector<Row>> ended = rows ? run({"COMMIT"}) : rows;
  if (!ended) {
    std::ignore = run({"ROLLBACK"});
  }
  return ended ? rows : ended;
}

}  // namespace sprawl::store
