"""The parts that the frame and the dialogs are built from."""
