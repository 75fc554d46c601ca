"""The running window: the frame, moving between views, and work in threads. It knows no tab and no flow."""
