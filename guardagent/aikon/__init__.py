"""AIKON: a pretrained decoder with layers that remove what the context negates."""

from guardagent.aikon.loading import load_model

__all__ = ["load_model"]
