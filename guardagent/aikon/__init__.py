"""AIKON: a pretrained decoder with layers that remove what the context negates."""

from guardagent.aikon.loading import load_model
from guardagent.aikon.model import add_rejection
from guardagent.aikon.rejection import RejectionSettings

__all__ = ["RejectionSettings", "add_rejection", "load_model"]
