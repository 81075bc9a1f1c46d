package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

func (b *bench) serve() []line {
	lines := b.onBoth("Save to reload in `serve`", saveToReload)
	lines[0][4] = judged(lines[0][0], lines[0][4], "0.1 s", number(lines[0][4]) < 0.1)
	return lines
}

// saveToReload times all from saving a chapter until its new page has been fetched, which a browser does on the same signal.
func saveToReload(p project) float64 {
	const chapter = "src/subsets.md"
	defer write(p.path(chapter), read(p.path(chapter)))
	server := p.report("serve", "src", "--port", "0")
	stdout := bufio.NewReader(must(server.StdoutPipe()))
	check(server.Start())
	defer server.Wait()         //nolint:errcheck // it was killed
	defer server.Process.Kill() //nolint:errcheck // it may have ended
	address, client := find(`(http://\S+)`, must(stdout.ReadString('\n'))), http.Client{Timeout: time.Minute}
	stream := must(client.Get(address + ".events"))
	defer stream.Body.Close()
	events := bufio.NewReader(stream.Body)
	await := func(text string) {
		for {
			if strings.HasPrefix(must(events.ReadString('\n')), "data:") {
				page := must(client.Get(address + "subsets.html"))
				body := must(io.ReadAll(page.Body))
				if page.Body.Close(); strings.Contains(string(body), text) {
					return
				}
			}
		}
	}
	await("<h1")
	return best(func() float64 {
		time.Sleep(100 * time.Millisecond) // lets the last build clear up
		return timed(func() { await(p.edit(chapter)) })
	})
}

func (b *bench) search() []line {
	course, book := firstSearch(b.course().path("out/index.html")), firstSearch(b.mathsBook(1000).path("out/index.html"))
	return []line{{"A first search, in Chromium", "the course", seconds(course), "1,000 chapters", seconds(book)}}
}

// firstSearch times all from typing a query until its hits are listed, which includes loading the index.
func firstSearch(page string) float64 {
	options := chromedp.DefaultExecAllocatorOptions[:]
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	ctx, release := chromedp.NewExecAllocator(ctx, options...)
	defer release()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	return best(func() float64 {
		must(chromedp.Run(ctx, chromedp.Navigate("file://"+page)))
		return must(chromedp.Run(ctx, chromedp.Evaluate[float64](searchScript, chromedp.EvalAwaitPromise)))
	})
}

const searchScript = `new Promise((resolve) => {
  const input = document.querySelector(".search input"), hits = document.querySelector(".search ol"), start = performance.now();
  new MutationObserver(() => hits.firstChild && resolve((performance.now() - start) / 1000)).observe(hits, { childList: true });
  input.value = "penalty model";
  input.dispatchEvent(new Event("input", { bubbles: true }));
})`
