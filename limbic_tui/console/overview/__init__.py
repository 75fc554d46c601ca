"""The parts of the Overview, and the pages that it opens onto."""
