"""The sections of the audit and of the profile."""
