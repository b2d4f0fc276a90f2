#!/bin/sh
# Makes pack.jsonl and book.html in the current folder: 24 puzzles, from easy to hard.
set -e
seed=0

add() {  # a chapter, a kind, a count, a level, and any further options
  chapter=$1 kind=$2 count=$3 level=$4
  shift 4
  seed=$((seed + 1))
  sorry-rules puzzles --chapter "$chapter" --kind "$kind" --count "$count" --difficulty "$level" \
    --rules classic --seed "$seed" --format jsonl "$@"
}

{
  add "First steps" legal 2 1
  add "First steps" moves 2 1
  add "First steps" cards 2 1

  add "Look twice" legal 2 2
  add "Look twice" cards 1 2
  add "Look twice" moves 1 2
  add "Look twice" win 1 2
  add "Look twice" best 1 2

  add "Think ahead" legal 1 3
  add "Think ahead" cards 1 3
  add "Think ahead" moves 1 3
  add "Think ahead" goal 3 3

  add "For champions" cards 1 4
  add "For champions" goal 3 4 --theme defence
  add "For champions" goal 1 5 --depth 3
  add "For champions" win 1 5 --depth 3
} > pack.jsonl

sorry-rules book pack.jsonl --title "A first book of Sorry! puzzles" -o book.html
