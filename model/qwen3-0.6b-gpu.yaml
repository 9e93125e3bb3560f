# Every stage on one GPU: 34 million tokens. Any Llama-family or Qwen base fits, through --base.
version: 1
base: Qwen/Qwen3-0.6B
width: 1024
compile: true
rejection: {layers: [-9, -5, -1], experts: 4, active: 2}
lora: {rank: 16}  # 21 MB in bfloat16; without this line, all the weights are trained
held_out_rows: 128
checkpoint_every: 100
stages:
  foundation: {rows: 4000, batch: 16, learning_rate: 0.0002}
  reasoning: {rows: 2000, batch: 16, learning_rate: 0.0002}
  format: {rows: 2000, batch: 16, learning_rate: 0.0002}
  supervised: {rows: 24000, batch: 16, learning_rate: 0.0006, mix: {agent: 52, questions: 30, public: 16, rehearsal: 2}}
  preference: {rows: 1600, batch: 16, learning_rate: 0.00003, mix: {agent: 60, questions: 30, public: 10}}
rehearsals: 2560
