"""Every use of a model: typed questions in, validated answers out, capped and cached."""
