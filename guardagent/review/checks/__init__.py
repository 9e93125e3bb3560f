"""The checks. Each module's docstring says what it finds, with an example and its fix."""

from guardagent.review.checks import (
    action_contradicts,
    bad_state_use,
    comment_contradicts,
    contradiction,
    discarded_value,
    message_contradicts,
    name_contradicts,
    permission_side,
    sibling_polarity,
    stuck_variable,
)

# Where two checks blame one condition, the earlier one's finding is kept.
CHECKS = (
    bad_state_use,
    contradiction,
    stuck_variable,
    permission_side,
    discarded_value,
    message_contradicts,
    name_contradicts,
    action_contradicts,
    comment_contradicts,
    sibling_polarity,
)
