// The reliable messages of the protocol. See docs/protocol.md.
#pragma once

#include <variant>

#include "net/entries.hpp"

namespace sprawl::net {

/// Rises with any change to a message, a packet or a snapshot.
inline constexpr std::uint32_t protocol_version = 2;

/// A client's first. This and `Refusal` are the same in every version.
struct Hello {
  std::uint32_t protocol = protocol_version;
};

/// A server's last.
struct Refusal {
  std::string reason;

  void members(this auto& self, auto& visit) { visit(self.reason); }
};

/// The answer to `Hello`.
struct Greeting {
  std::string game;
  std::string world;
  std::string game_folder;  ///< These two are told only to a client on the same machine.
  std::string world_folder;
  std::uint64_t content = 0;  ///< A digest of the world and of the game's content.
  std::uint8_t takes_guests = 0;

  void members(this auto& self, auto& visit) {
    visit(self.game, self.world, self.game_folder, self.world_folder, self.content,
          self.takes_guests);
  }
};

struct Login {
  enum class Kind : std::uint8_t { guest, account, new_account };

  Kind kind = Kind::guest;
  std::string name;
  std::string password;
  std::uint64_t content = 0;

  void members(this auto& self, auto& visit) {
    visit(self.kind, self.name, self.password, self.content);
  }
};

/// The answer to a good `Login`. Snapshots follow.
struct Welcome {
  std::uint32_t player = 0;
  StableId record = 0;  ///< The entity with the player's behaviours.
  StableId game = 0;    ///< That with the game's.
  std::uint64_t seed = 0;
  Catalogue catalogue;

  void members(this auto& self, auto& visit) {
    visit(self.player, self.record, self.game, self.seed, self.catalogue);
  }
};

/// A remote call, either way.
struct Call {
  std::string method;
  std::string arguments;   ///< JSON.
  std::uint64_t tick = 0;  ///< The server's. A client makes the call when it shows that tick.

  void members(this auto& self, auto& visit) { visit(self.method, self.arguments, self.tick); }
};

struct Chat {
  std::string speaker;  ///< Empty from a client, and for the server's own notices.
  std::string text;

  void members(this auto& self, auto& visit) { visit(self.speaker, self.text); }
};

/// A snapshot of one tree that is too large for a packet.
struct Bulk {
  Bytes snapshot;

  void members(this auto& self, auto& visit) { visit(self.snapshot); }
};

/// A gateway's, before its `Welcome`: from here on, payloads are those of a `Leg`.
struct Relayed {
  std::uint8_t unused = 0;
};

/// A `Catalogue` replaces that of the `Welcome`. New kinds go last.
using Message =
    std::variant<Hello, Refusal, Greeting, Login, Welcome, Call, Chat, Bulk, Catalogue, Relayed>;

[[nodiscard]] Bytes write_message(const Message& message);
/// `most_bytes` limits what a compressed one may grow to.
[[nodiscard]] Result<Message> read_message(ByteSpan bytes, std::size_t most_bytes);

[[nodiscard]] Bytes compress(ByteSpan bytes);
[[nodiscard]] std::optional<Bytes> decompress(ByteSpan bytes, std::size_t most_bytes);

}  // namespace sprawl::net
