"""Preparing data, training AIKON, and the controlled study."""
