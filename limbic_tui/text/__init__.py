"""Reads and compares text. Whatever asks whether two texts give the same instruction asks here."""
