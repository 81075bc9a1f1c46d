// Fill copies the JavaScript packages and their licence notices to internal/js/npm/packages, where the build tag
// dist embeds them. Run it from the repository's root.
package main

import (
	"context"
	"log"
	"os"

	"litreport/internal/js/npm"
)

const target = "internal/js/npm/packages"

func main() {
	log.SetFlags(0)
	if _, err := os.Stat("internal/js/npm"); err != nil {
		log.Fatal("run this from the repository's root")
	}
	dir, err := npm.Runtime.Install(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	if err := os.RemoveAll(target); err != nil {
		log.Fatal(err)
	}
	if err := os.CopyFS(target, os.DirFS(dir)); err != nil {
		log.Fatal(err)
	}
}
