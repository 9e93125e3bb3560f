# From the base model, in about an hour on one core with AVX512-BF16 or AMX. Without those, set float32.
version: 1
base: HuggingFaceTB/SmolLM2-135M-Instruct
width: 384
precision: bfloat16
compile: true  # needs a C++ compiler
rejection: {layers: [-5, -1], experts: 4, active: 2}
lora: {rank: 32, first_layer: 8}
held_out_rows: 20
stages:
  supervised: {rows: 5200, batch: 2, learning_rate: 0.0009, weight_decay: 0.5, mix: {agent: 91, questions: 2, rehearsal: 7}}
