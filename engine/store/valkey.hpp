// A connection to Valkey, through hiredis, that never waits.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/error.hpp"

struct redisContext;  // NOLINT(readability-identifier-naming)

namespace sprawl::store {

struct Reply {
  enum class Kind : std::uint8_t { nothing, number, text, error, list, push };

  Kind kind = Kind::nothing;
  std::int64_t number = 0;
  std::string text;
  std::vector<Reply> items;  ///< A map's are its keys and values in turn.
};

class Valkey {
 public:
  /// Waits only for the name to be resolved.
  [[nodiscard]] static Result<Valkey> open(const std::string& host, std::uint16_t port);

  /// Queues a command.
  void send(std::span<const std::string_view> words);
  /// Writes what it can, and gives the replies that have come. An error is the connection's end.
  [[nodiscard]] Result<std::vector<Reply>> exchange();
  /// To wait on.
  [[nodiscard]] int descriptor() const;

 private:
  std::shared_ptr<redisContext> context_;
};

}  // namespace sprawl::store
