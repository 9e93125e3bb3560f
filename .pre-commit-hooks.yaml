- id: guardagent-review
  name: guardagent review
  description: Find misplaced negations in Python code.
  entry: guardagent review
  language: python
  types: [python]
  require_serial: true  # it uses every core itself
