"""The MCP server: memory's verbs as tools for an agent."""
