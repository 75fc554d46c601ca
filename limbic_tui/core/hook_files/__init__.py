"""The files under `<home>/hook`, through which limbic and the hook talk."""
