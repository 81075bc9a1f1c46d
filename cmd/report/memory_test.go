package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"litreport/internal/result"
)

const endlessTemplate = `{{$s := "grow"}}{{range 40}}{{$s = print $s $s}}{{end}}`

func TestServeOutlivesPagesThatPassTheMemoryLimit(t *testing.T) {
	w := newWorkspace(t)
	w.write(map[string]string{"book/report.yml": "templates: look\n", "book/index.md": "Text.\n", "book/look/footer.html": "First"})
	server := w.command("serve", "book", "--port", "0", "--memory-limit", "1GiB")
	stdout, err := server.StdoutPipe()
	w.must(err)
	w.must(server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it by then
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	w.must(err)
	address, client := regexp.MustCompile(`http://\S+`).FindString(greeting), http.Client{Timeout: 2 * time.Minute}
	events, err := client.Get(address + ".events")
	w.must(err)
	defer events.Body.Close()
	stream := bufio.NewReader(events.Body)

	// await reads events until one of them and the front page together hold all the texts.
	await := func(texts ...string) {
		for {
			event, err := stream.ReadString('\n')
			w.must(err)
			response, err := client.Get(address)
			w.must(err)
			page, _ := io.ReadAll(response.Body)
			response.Body.Close()
			if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(event+string(page), text) }) {
				return
			}
		}
	}
	await("First")
	w.write(map[string]string{"book/look/footer.html": endlessTemplate})
	await("more memory than the limit", "Text.")
	w.write(map[string]string{"book/look/footer.html": "Mended"})
	await("Mended")
}

func TestTheMemoryLimitLeavesNoUnpackedBundle(t *testing.T) {
	w := newWorkspace(t)
	w.write(map[string]string{"project/report.yml": "templates: look\n", "project/index.md": "Text.\n", "project/look/footer.html": "Calm"})
	w.run("build", "project")
	// With the ledger's hash edited to match, verify goes on to render the pages.
	calm, endless := result.FileOf("", []byte("Calm")), result.FileOf("", []byte(endlessTemplate))
	w.write(map[string]string{
		"project/look/footer.html": endlessTemplate,
		"out/ledger.json":          strings.Replace(w.tree("out")["ledger.json"], calm.SHA256, endless.SHA256, 1),
	})
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, folder := range []string{"project", "out"} {
		for name, text := range w.tree(folder) {
			entry, err := archive.Create(folder + "/" + name)
			w.must(err)
			_, err = io.WriteString(entry, text)
			w.must(err)
		}
	}
	w.must(archive.Close())
	w.write(map[string]string{"bundle.zip": packed.String()})

	temporary := t.TempDir()
	verify := w.command("verify", "bundle.zip", "--memory-limit", "1GiB")
	verify.Env = append(verify.Env, "TMPDIR="+temporary)
	said, _ := verify.CombinedOutput()
	left, err := os.ReadDir(temporary)
	if !strings.Contains(string(said), "the pages need more memory") || len(left) > 0 || err != nil {
		t.Errorf("verify left %v (%v), and said %s", left, err, said)
	}
}
