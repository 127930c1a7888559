"""`sprawl cluster`: gateways and workers over Valkey and a database. See docs/cluster.md."""
