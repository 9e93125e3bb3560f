# The controlled study at a size for one core: about a minute a run.
version: 1
base: HuggingFaceTB/SmolLM2-135M-Instruct
width: 256
rejection: {layers: [-5, -1], experts: 4, active: 2}
lora: {rank: 16, first_layer: 15}
held_out_rows: 16
checkpoint_every: 200
stages:
  supervised: {rows: 120, batch: 2, learning_rate: 0.0015, mix: {agent: 50, questions: 20, public: 30}}
