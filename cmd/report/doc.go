package main

import (
	"fmt"

	"litreport/compute/calc/lib"
)

type docCommand struct {
	Name     string `arg:"" optional:"" help:"A built-in function. Without one, all are listed."`
	Markdown bool   `help:"Print the whole reference, as Markdown."`
}

func (docCommand) Help() string {
	return `Examples:

    report doc
    report doc yule_walker`
}

func (c docCommand) Run() (err error) {
	var text string
	switch {
	case c.Markdown:
		text = lib.Reference()
	case c.Name == "":
		text = lib.Index()
	default:
		text, err = lib.Help(c.Name)
	}
	fmt.Print(text)
	return err
}
