package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"litreport/compute/guest/workspace"
	"litreport/internal/diag"
)

func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not on PATH", program)
	}
}

var sandboxTrouble = sync.OnceValue(func() error {
	root, err := os.MkdirTemp("", "project")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	w, err := workspace.Open(workspace.Spec{Root: root})
	if err != nil {
		return err
	}
	defer w.Close()
	return w.Run(context.Background(), workspace.Command{Args: []string{"/bin/sh", "-c", ":"}}, new(strings.Builder))
})

func needSandbox(t *testing.T) {
	t.Helper()
	if err, ok := errors.AsType[*workspace.UnavailableError](sandboxTrouble()); ok {
		t.Skip(err)
	}
}

// bothWays runs a test confined and trusted, each on a project of its own.
func bothWays(t *testing.T, files map[string]string, test func(t *testing.T, s Setting)) {
	t.Run("confined", func(t *testing.T) {
		needSandbox(t)
		test(t, Setting{Root: folder(t, files), Seed: 1})
	})
	t.Run("trusted", func(t *testing.T) { test(t, Setting{Root: folder(t, files), Seed: 1, Trust: true}) })
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for name, content := range files {
		write(t, filepath.Join(root, name), content)
	}
	return root
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o755))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// cells makes a job whose cells begin at lines 10, 20, ….
func cells(t *testing.T, s Setting, language string, codes ...string) Job {
	t.Helper()
	need(t, languageNamed(language).programs[0])
	job := Job{Setting: s, Language: language}
	for i, code := range codes {
		job.Steps = append(job.Steps, Step{Kind: Cell, Code: code, At: diag.Pos{File: "chapter.qmd", Line: 10 * (i + 1)}})
	}
	return job
}

// run runs a job that must succeed. The test is skipped if the job lacks a package.
func run(t *testing.T, job Job) Outcome {
	t.Helper()
	outcome, err := Run(t.Context(), job)
	if f, ok := errors.AsType[*Failure](err); ok && strings.HasPrefix(f.Hint, "install it") {
		t.Skip(f.Message)
	}
	must(t, err)
	return outcome
}

// describe writes a result as the transcripts in testdata do.
func describe(r Result) string {
	var text strings.Builder
	if r.Defaults != nil {
		fmt.Fprintf(&text, "defaults %v\n", r.Defaults)
	}
	if r.Skipped {
		text.WriteString("skipped\n")
	}
	for _, o := range r.Outputs {
		fmt.Fprintf(&text, "%d-%d %s", o.Line, o.EndLine, o.Kind)
		switch o.Kind {
		case Picture:
			fmt.Fprintf(&text, " %s%s %.0fx%.0f %q\n", o.Image.Format, o.Image.URL, o.Image.Width, o.Image.Height, signature(o.Image.Data))
		case Tabular:
			text.WriteString(describeTable(o.Table))
		default:
			fmt.Fprintf(&text, " %q\n", o.Text)
		}
		for _, asset := range o.Assets {
			fmt.Fprintf(&text, "  %s %q\n", asset.Name, asset.HTML)
		}
	}
	if v := r.Inline; v != nil {
		fmt.Fprintf(&text, "%q number=%v markdown=%v tex=%v\n", v.Text, v.Number, v.Markdown, v.TeX)
	}
	if r.Value != nil {
		text.WriteString(describeValue(*r.Value, ""))
	}
	return text.String()
}

func signature(data []byte) []byte { return data[:min(4, len(data))] }

func describeTable(table *Table) string {
	text := fmt.Sprintf(" %q index=%d omitted=%d markdown=%v\n", table.Caption, table.Index, table.Omitted, table.Markdown)
	for _, c := range table.Columns {
		text += fmt.Sprintf("  %q%s %q %v\n", c.Name, c.Align, c.Texts, c.Numbers)
	}
	return text
}

func describeValue(v Value, indent string) string {
	text := indent + string(v.Kind)
	labels := []string{"shape=", "", "", "missing=", "levels=", "names=", "columns="}
	for i, part := range []any{v.Shape, v.Numbers, v.Texts, v.Missing, v.Levels, v.Names, v.ColumnNames} {
		shown := fmt.Sprint(part)
		if texts, ok := part.([]string); ok {
			shown = fmt.Sprintf("%q", texts)
		}
		if shown != "[]" {
			text += " " + labels[i] + shown
		}
	}
	text += "\n"
	for _, item := range v.Items {
		text += describeValue(item, indent+"  ")
	}
	return text
}
