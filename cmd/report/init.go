package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"litreport/internal/diag"
	"litreport/templates"
)

type initCommand struct {
	Dir      string `arg:"" help:"The folder to start in. No file in it is replaced."`
	Template string `default:"report" enum:"report,course,audit" help:"What to start: ${enum}."`
	Lang     string `default:"en" enum:"en,ja" help:"The language of its text: ${enum}."`
}

func (initCommand) Help() string {
	return `Examples:

    report init sales
    report init statistics-101 --template course --lang ja`
}

func (c initCommand) Run() error {
	if err := writeStarter(c.Dir, c.Template, c.Lang); err != nil {
		return err
	}
	if err := writeAttributes(c.Dir); err != nil {
		return err
	}
	fmt.Printf("Started %[1]s. Next:\n\n    report serve %[1]q    previews it as you write\n    report build %[1]q    writes out/index.html\n", c.Dir)
	return nil
}

const keepLineEnds = "* -text"

// writeAttributes keeps Git from converting line ends, as it does on Windows, and with them the hashes that verify compares.
func writeAttributes(dir string) error {
	name := filepath.Join(dir, ".gitattributes")
	if _, err := os.Lstat(name); err == nil {
		fmt.Printf("%s stays as it is. A report verifies only if Git keeps its line ends, which the line %q ensures.\n", name, keepLineEnds)
		return nil
	}
	const why = "# A report verifies by the hashes of its sources, data and output, so Git must not convert their line ends.\n"
	return os.WriteFile(name, []byte(why+keepLineEnds+"\n"), 0o666)
}

// writeStarter copies a starter into dir, unless one of its files is there already.
func writeStarter(dir, name, lang string) error {
	folder := path.Join("starters", name)
	if lang != "en" {
		folder += "-" + lang
	}
	if _, err := fs.Stat(templates.Starters, folder); err != nil {
		return fmt.Errorf("there is no %s starter in the language %s", name, lang)
	}
	files, err := fs.Sub(templates.Starters, folder)
	if err != nil {
		return err
	}
	err = fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, file)
		if _, absent := os.Lstat(target); err == nil && !entry.IsDir() && absent == nil {
			return diag.Errorf(diag.Pos{}, "%s exists already, so nothing was written", target).WithHint("name a new folder")
		}
		return err
	})
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}
