package main

import "embed"

// programs are valid both in a cell and in Python. Each defines run(), which returns a list of numbers.
//
//go:embed peers/loops
var programs embed.FS

// loopChores are code that an author writes out, step by step.
func loopChores() []chore {
	scripts := []script{{"python", "everyday.py", "loops"}}
	program := func(name, work string, target float64) chore {
		load := string(must(programs.ReadFile("peers/loops/draws.star"))) + string(must(programs.ReadFile("peers/loops/"+name+".star")))
		return chore{
			name: "loop-" + name, work: work, target: target, scripts: scripts,
			load: load, cell: "out = run()", answer: "out", tolerance: 1e-9,
		}
	}
	return []chore{
		program("metropolis", "A Metropolis sampler, 1,000,000 steps", 2),
		program("garch", "A GARCH recursion, 1,000,000 steps", 2),
		program("calls", "2.7 million calls of a recursive function", 1),
		program("dict", "Count 1,000,000 words in a dict, and rank them", 1),
		program("texts", "Split, clean and format 100,000 lines", 1),
		{
			name: "loop-replicates", work: "The coverage of an interval, 200,000 small replicates", target: 1, scripts: scripts,
			load: "def covers():\n  x = exponential(1).sample(30)\n  return abs(mean(x) - 1) < 2.045 * sd(x) / sqrt(30)",
			cell: "out = mean(replicate(200000, covers))", answer: "[out]",
			tolerance: 0.0035, // four standard errors of the difference, since the draws are not the peer's
		},
	}
}
