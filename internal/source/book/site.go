package book

import (
	"cmp"
	"strconv"
	"strings"

	"litreport/internal/source/settings"
)

// A Site is what web pages have around the book's text.
type Site struct {
	// Repository is the address of the sources.
	Repository string
	Cover      File
	CoverAlt   string
}

func (r *reader) setRepository(_ *config, v settings.Value) {
	if address := v.Text(); strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://") {
		r.Site.Repository = address
	} else {
		v.Warn("start it with https://", "this is not a web address, so it is left out")
	}
}

func (r *reader) setCover(_ *config, v settings.Value) {
	if r.isElsewhere(v) {
		v.Warn("", "%s is not a file of the project, so it is left out", v.Text())
	} else {
		r.Site.Cover, _ = r.existingFile(v)
	}
}

// setFooter reads Markdown, or a left, center and right that are each Markdown or a list of links.
func setFooter(_ *reader, c *config, v settings.Value) {
	c.footer = nil
	regions := []settings.Value{v}
	if v.IsMap() {
		regions = []settings.Value{v.Get("left"), v.Get("center"), v.Get("right")}
	}
	for _, region := range regions {
		for _, item := range region.List() {
			if item.IsMap() {
				item = footerLink(item)
			}
			if item.Present() && item.Silent().Setting() != false {
				c.footer = append(c.footer, item)
			}
		}
	}
}

// footerLink spells one of Quarto's navigation items as Markdown. The name of an icon stands in for it.
func footerLink(item settings.Value) settings.Value {
	address := item.Get("href").Text()
	if address == "" {
		return item.Get("text")
	}
	text := cmp.Or(item.Get("text").Text(), item.Get("aria-label").Text(), item.Get("icon").Text(), address)
	return item.Parse(strconv.Quote("[" + text + "](<" + address + ">)"))
}
