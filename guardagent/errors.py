"""The root of every error that guardagent raises on purpose."""


class GuardAgentError(Exception):
    """Unusable input or set-up. The message names the cause and is fit to show to a user."""
