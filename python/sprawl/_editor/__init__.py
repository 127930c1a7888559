"""The windows of `sprawl edit`. All that they change goes through `sprawl.edit`."""
