// A gateway's work for each packet: from a client to the post that has its player, and back. A post
// is a cell or a room. A batch is a run of a player's number and a blob.
#pragma once

#include <map>

#include "online/server.hpp"

namespace sprawl {

class Router {
 public:
  /// Makes a gateway of the server, which must outlive it.
  explicit Router(Server& server);
  Router(const Router&) = delete;
  Router& operator=(const Router&) = delete;

  /// Until a post sends a packet for the player, it is taken to be at `post`.
  void add(PlayerId player, net::PeerId peer, std::string post);
  void remove(PlayerId player) { routes_.erase(player); }
  /// Empty for an unknown player.
  [[nodiscard]] std::string post_of(PlayerId player) const;

  /// What has come from clients, by post.
  [[nodiscard]] std::map<std::string, Bytes> take_batches() { return std::exchange(batches_, {}); }
  /// A player is where its highest leg is, and packets of lower ones are dropped.
  void pass_on(const std::string& post, net::ByteSpan batch);

 private:
  struct Route {
    net::PeerId peer = 0;
    std::string post;
    std::uint64_t leg = 0;
  };

  Server& server_;
  std::unordered_map<PlayerId, Route> routes_;
  std::map<std::string, Bytes> batches_;
};

}  // namespace sprawl
