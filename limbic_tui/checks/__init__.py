"""The check language. The hook runs this, so it uses the standard library alone and imports little."""
