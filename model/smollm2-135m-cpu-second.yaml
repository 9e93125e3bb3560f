# The second half of the shipped weights' training. It starts from the first half's weights, shrunk.
version: 1
base: HuggingFaceTB/SmolLM2-135M-Instruct
seed: 1
width: 384
compile: true
rejection: {layers: [-5, -1], experts: 4, active: 2}
lora: {rank: 32, first_layer: 8, start_from: first, start_scale: 0.45}
held_out_rows: 20
checkpoint_every: 200
stages:
  supervised: {rows: 2900, batch: 2, learning_rate: 0.0009, weight_decay: 0.5, mix: {agent: 91, questions: 2, rehearsal: 7}}
