// Marks answers with the format `app` alone: node mark_answers.mjs PACK < ANSWERS.
// Each line of input is {"id": ..., "answer": [...]}, and each line of output a verdict.
import { readFileSync } from "node:fs";

const lines = (source) => readFileSync(source, "utf8").trim().split("\n").map((line) => JSON.parse(line));
const puzzles = new Map(lines(process.argv[2]).map((puzzle) => [puzzle.id, puzzle]));

function mark(puzzle, answer) {
  let turn = puzzle.turns[0];
  let message = "";
  const found = new Set();
  for (const text of answer) {
    if (!turn) return { correct: false, message: "The answer has too many parts." };
    const choice = turn.choices.find((each) => each.answers.includes(text));
    if (!choice?.correct) return { correct: false, message: choice?.message ?? turn.otherwise };
    message = choice.message;
    found.add(choice);
    if (turn.find === "one" || turn.choices.every((each) => !each.correct || found.has(each))) {
      turn = puzzle.turns[choice.next];
    }
  }
  if (turn?.find === "all") return { correct: false, message: "There is more to find." };
  return { correct: true, message };
}

for (const { id, answer } of lines(0)) console.log(JSON.stringify(mark(puzzles.get(id), answer)));
