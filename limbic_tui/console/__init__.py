"""The Textual console. It calls the verbs in `service` and shows what they return."""
