"""Finds the prompts that give one instruction, by the phrases that they share."""
