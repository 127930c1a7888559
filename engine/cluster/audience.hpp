// The clients of a post's players, whom it reaches through gateways, in the batches of a `Router`.
#pragma once

#include <map>

#include "online/recipient.hpp"

namespace sprawl {

/// A tick is `hear`, `steer`, the scene's tick, the ledger's work, and `send`. Times are in
/// seconds.
class Audience {
 public:
  /// The scene and the ledger must outlive it.
  Audience(Scene& scene, const Ledger& ledger, StableId game, double kilobits);
  Audience(const Audience&) = delete;
  Audience& operator=(const Audience&) = delete;

  /// Starts a leg. `inputs` are those that `close` has given elsewhere, or else empty.
  void open(PlayerId player, StableId record, std::string gateway, std::uint64_t leg,
            net::ByteSpan inputs);
  /// Gives the inputs that have yet to be used.
  Bytes close(PlayerId player);

  void hear(net::ByteSpan batch, double now);
  void steer();
  /// By gateway.
  [[nodiscard]] std::map<std::string, Bytes> send(double now);

  void hide(PlayerId player, StableId entity, bool hidden);
  [[nodiscard]] double round_trip(PlayerId player) const;

 private:
  struct Member : Recipient {
    using Recipient::Recipient;

    std::string gateway;
    std::uint64_t leg = 0;
    std::uint32_t opened = 0;  ///< The ledger's round.
    std::size_t types_told = 0;
    std::uint64_t awaited = 0;  ///< The mark of its latest catalogue.
    bool has_begun = false;
  };

  Scene& scene_;
  const Ledger& ledger_;
  StableId game_;
  double kilobits_;
  std::size_t usual_types_;  ///< That a gateway tells of.
  std::map<PlayerId, Member> members_;
  Interest::Desk desk_;
};

}  // namespace sprawl
