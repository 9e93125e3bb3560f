# Another placement and form, for guardagent study --variants: one plain layer on the middle of the network.
version: 1
variants:
  - {layers: [-12], source: states, key_size: 128}
