"""The screens that open above the frame."""
