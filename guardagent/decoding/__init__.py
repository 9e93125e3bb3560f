"""Local models that cannot write a forbidden call."""

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
