# Every stage on one GPU: 31 million tokens.
version: 1
base: HuggingFaceTB/SmolLM2-1.7B-Instruct
width: 1024
compile: true
rejection: {layers: [8, 17], experts: 4, active: 2, source: states}
lora: {rank: 8}  # 19 MB in bfloat16
rehearsals: 12288
held_out_rows: 128
checkpoint_every: 1000
stages:
  foundation: {rows: 512, batch: 16, learning_rate: 0.0001}
  reasoning: {rows: 256, batch: 16, learning_rate: 0.0001}
  format: {rows: 256, batch: 16, learning_rate: 0.0001}
  supervised: {rows: 28800, batch: 16, learning_rate: 0.001, weight_decay: 0.1, mix: {agent: 35, questions: 49, public: 12, rehearsal: 4}}
  preference: {rows: 640, batch: 16, learning_rate: 0.00003, mix: {agent: 60, questions: 30, public: 10}}
