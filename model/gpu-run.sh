#!/usr/bin/env bash
# The whole GPU run, offline: every stage, the table of targets beside the base, speed, and the controlled study.
# Run it from the project's root. If it is interrupted, run it again: finished steps are kept.
# With TEXT set to a folder of text, it prepares the data first. JOBS is how many of the study's runs share the GPU.
set -euo pipefail

if [ $# -lt 3 ]; then
  echo "usage: $0 PREPARED_DATA BASE_MODEL_FOLDER PUBLIC_SETS [OUT [RECIPE]]" >&2
  exit 2
fi
data=$1 base=$2 public=$3 out=${4:-runs/gpu} recipe=${5:-qwen3-0.6b-gpu}
run=("$recipe" --base "$base" --data "$data")
both=(--model "$out/train/model" --model "$base")
export HF_HUB_OFFLINE=1
mkdir -p "$out"

step() {
  local report=$out/$1.txt
  shift
  if [ ! -e "$report" ]; then
    "$@" | tee "$report.part"
    mv "$report.part" "$report"
  fi
}

if [ -n "${TEXT:-}" ]; then
  step prepare guardagent prepare "${run[@]}" --text "$TEXT" --public "$public"
fi
step train guardagent train "${run[@]}" --out "$out/train"
step agents guardagent eval agents "${both[@]}"
step stability guardagent eval stability "${both[@]}"
step audit guardagent audit "${both[@]}"
step public guardagent eval public "$public" "${both[@]}"
step cost python benchmarks/aikon_cost.py "$public" --model "$out/train/model" --base "$base"
step training-speed python benchmarks/training_speed.py "$recipe" --base "$base" --qwen-shape --profile
step decoding-speed python benchmarks/decoding_speed.py "$out/train/model"
step study guardagent study "${run[@]}" --out "$out/study" --public "$public" --jobs "${JOBS:-1}"
