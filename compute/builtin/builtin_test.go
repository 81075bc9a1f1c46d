package builtin

import (
	"bytes"
	"errors"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"go.starlark.net/starlark"

	"litreport/compute/calc/lang"
	"litreport/compute/calc/value"
	"litreport/compute/kernel"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/project"
	"litreport/theory/montecarlo"
)

// evaluate returns the value of the last expression in code. An error comes with its hint.
func evaluate(t *testing.T, run *Run, names starlark.StringDict, code string) (starlark.Value, error) {
	unit, problems := lang.Parse(code, diag.Pos{File: "cases.txt", Line: 1, Column: 1})
	if problems != nil {
		return nil, errors.New(problems[0].Message + " / " + problems[0].Hint)
	}
	program, err := unit.Compile(names.Has)
	if err != nil {
		t.Fatal(code, err)
	}
	globals, err := program.Init(run.Thread, names)
	if err != nil {
		d := unit.Explain(err)[0]
		return nil, errors.New(d.Message + " / " + d.Hint)
	}
	return globals[lang.Last], nil
}

// runAndShow runs code as a cell would.
func runAndShow(t *testing.T, code string) (*Run, error) {
	run := NewRun(t.Context())
	run.Random = new(montecarlo.NewStream(1, "output"))
	last, err := evaluate(t, run, Names, code)
	if err != nil {
		return run, err
	}
	return run, run.Show(last)
}

// runCases reads lines of the form `code => JSON` or `code =! part of the error`. In code, ⏎ is a line break.
func runCases(t *testing.T, file string, run func(code string) (string, bool)) {
	cases, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		code, want, succeeds := strings.Cut(line, " => ")
		if !succeeds {
			code, want, _ = strings.Cut(line, " =! ")
		}
		if got, ok := run(strings.ReplaceAll(code, "⏎", "\n")); ok != succeeds || ok && got != want || !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestCases(t *testing.T) {
	for _, topic := range []string{"language", "arrays", "chance", "checks", "statistics"} {
		runCases(t, "testdata/"+topic+".txt", func(code string) (string, bool) {
			run := NewRun(t.Context())
			run.Random = new(montecarlo.NewStream(1, code))
			last, err := evaluate(t, run, Names, code)
			if err != nil {
				return err.Error(), false
			}
			text, err := JSON(last)
			return string(text), err == nil
		})
	}
}

// exampleFiles returns a folder with the data that the examples read.
func exampleFiles(t *testing.T) *project.Files {
	dir, workbook := t.TempDir(), excelize.NewFile()
	err := errors.Join(
		os.CopyFS(dir+"/data", os.DirFS("../../chapters/data")),
		workbook.SetSheetCol("Sheet1", "A1", &[]any{"sales", 3, 5}),
		workbook.SaveAs(dir+"/data/sales.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	files, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { files.Close() })
	return files
}

// Each example runs and shows, and its value shows the same after a trip through the cache.
func TestExamples(t *testing.T) {
	files := exampleFiles(t)
	for _, f := range Funcs() {
		t.Run(f.Name(), func(t *testing.T) {
			if !strings.Contains(f.Example, f.Name()+"(") || f.Doc == "" {
				t.Fatal("it needs a doc, and an example that calls it")
			}
			run := NewRun(t.Context())
			run.Files, run.Random = &kernel.Files{Project: files}, new(montecarlo.NewStream(1, f.Name()))
			last, err := evaluate(t, run, Names, f.Example)
			if err != nil || last == nil {
				t.Fatal("it must end in a value", err)
			}
			var stored bytes.Buffer
			if err := value.Encode(&stored, last); err != nil {
				t.Fatal(err)
			}
			restored, err := value.Decode(&stored)
			if err != nil {
				t.Fatal(err)
			}
			if fresh, cached := everything(t, last), everything(t, restored); fresh != cached {
				t.Errorf("fresh  %.300s\ncached %.300s", fresh, cached)
			}
		})
	}
}

// everything returns a value's fields and its display.
func everything(t *testing.T, v starlark.Value) string {
	run := NewRun(t.Context())
	fields, err := JSON(v)
	if err = errors.Join(err, run.Show(v)); err != nil {
		t.Fatal(err)
	}
	shown, err := (&result.Results{Cells: []*result.Cell{{Outputs: run.Outputs}}}).Ledger()
	if err != nil {
		t.Fatal(err)
	}
	return string(fields) + string(shown)
}

func TestMethodsMatchTheirSignatures(t *testing.T) {
	for goType, k := range kinds {
		for _, method := range k.methods {
			if newAdapter(method, true); reflect.TypeOf(method.Do).In(0) != goType {
				t.Errorf("%s.%s does not take its receiver first", k.name, method.Name())
			}
		}
	}
}

func TestTypedNumbers(t *testing.T) {
	none := math.NaN()
	for _, c := range []struct {
		text     string
		computed montecarlo.Estimate
		tol, se  float64
		want     result.Verdict
	}{
		{"49.8", montecarlo.Estimate{Value: 49.752}, none, none, result.Holds},
		{"49.8", montecarlo.Estimate{Value: 49.75}, none, none, result.Holds},
		{"49.8", montecarlo.Estimate{Value: 49.85}, none, none, result.Holds},
		{"49.8", montecarlo.Estimate{Value: 49.7499}, none, none, result.Fails},
		{"49.80", montecarlo.Estimate{Value: 49.79}, none, none, result.Fails},
		{"−3,482", montecarlo.Estimate{Value: -3482.26}, none, none, result.Holds},
		{"−3,482", montecarlo.Estimate{Value: 3482}, none, none, result.Fails},
		{"99.5%", montecarlo.Estimate{Value: 0.99548}, none, none, result.Holds},
		{"９９．５％", montecarlo.Estimate{Value: 0.9956}, none, none, result.Fails},
		{"<0.001", montecarlo.Estimate{Value: 0.0009}, none, none, result.Holds},
		{"< .001", montecarlo.Estimate{Value: 0.001}, none, none, result.Fails},
		{"1.2e-3", montecarlo.Estimate{Value: 0.00124}, none, none, result.Holds},
		{"1.2e-3", montecarlo.Estimate{Value: 0.00126}, none, none, result.Fails},
		{"1.2 × 10⁻³", montecarlo.Estimate{Value: 0.00124}, none, none, result.Holds},
		{"50", montecarlo.Estimate{Value: 48}, 2, none, result.Holds},
		{"50", montecarlo.Estimate{Value: none}, none, none, result.Inconclusive},
		{"0.7047", montecarlo.Share(14000, 20000), none, 0.0032, result.Holds},
		{"0.75", montecarlo.Share(14000, 20000), none, none, result.Fails},
		{"0.70", montecarlo.Share(7, 10), none, none, result.Inconclusive},
	} {
		typed, err := ParseTyped(c.text)
		if err != nil {
			t.Error(err)
		} else if got := typed.check(c.computed, c.tol, c.se).Verdict; got != c.want {
			t.Errorf("%s against %v: %s, want %s", c.text, c.computed, got, c.want)
		}
	}
	for _, text := range []string{"", "about 5", "1,5", "0,123", "1.2.3", "5²", "12,34.5"} {
		if _, err := ParseTyped(text); err == nil {
			t.Errorf("%q was read as a number", text)
		}
	}
}

func TestOnlyResidualsGetAnAbsoluteTolerance(t *testing.T) {
	for code, residual := range map[string]bool{
		"0.1 + 0.2 - 0.3": true,
		"x = vector([0.1, 0.7, 0.3]); sum(x - mean(x))":                 true,
		"a = matrix([[2, 1], [1, 3.3]]); max(abs(a @ inv(a) - eye(2)))": true,
		"normal().sf(12)":            false,
		"x = 0.1 + 0.2 - 0.3; x + 5": false,
	} {
		run, err := runAndShow(t, code)
		if run.Finish(); err != nil || (run.Outputs[0].Tolerance.Absolute > 0) != residual {
			t.Errorf("%s: %v, %+v", code, err, run.Outputs)
		}
	}
}
