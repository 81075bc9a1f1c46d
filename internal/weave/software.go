package weave

import (
	"slices"
	"strings"

	"litreport/internal/result"
)

// A Software is one way in which programs ran, with the chapters that they ran for.
type Software struct {
	Name string
	// Facts are its chapters, confinement, place and packages, each under its name.
	Facts []Setting
}

// software lists the interpreters. Chapters that ran alike share an entry, which has the packages of them all.
func software(lang Language, results *result.Results) (all []Software) {
	type way struct{ name, confinement, locale, zone string }
	type use struct{ files, packages, clocks []string }
	var ways []way
	uses := map[way]*use{}
	for _, c := range results.Cells {
		for _, p := range c.Programs {
			w := way{p.Name(), confinement(lang, p), p.Locale, p.TimeZone}
			if uses[w] == nil {
				ways, uses[w] = append(ways, w), &use{}
			}
			u := uses[w]
			u.files, u.packages = union(u.files, []string{c.At.File}), union(u.packages, packageNames(p))
			if p.Entropy != "" {
				u.clocks = union(u.clocks, []string{c.At.File + lang.Say(" (%s)", p.Entropy)})
			}
		}
	}
	list := func(items []string) string { return strings.Join(items, lang.Say(", ")) }
	for _, w := range ways {
		facts := []Setting{
			{lang.Say("Run"), w.confinement}, {lang.Say("Chapters"), list(uses[w].files)}, {lang.Say("Names the clock"), list(uses[w].clocks)},
			{lang.Say("Locale"), w.locale}, {lang.Say("Time zone"), w.zone}, {lang.Say("Packages"), list(uses[w].packages)},
		}
		all = append(all, Software{w.name, slices.DeleteFunc(facts, func(s Setting) bool { return s.Value == "" })})
	}
	return all
}

func confinement(lang Language, p result.Program) string {
	if p.Trusted {
		return lang.Say("trusted: what it read was not seen")
	}
	return lang.Say("confined")
}

func packageNames(p result.Program) (names []string) {
	for _, loaded := range p.Installed() {
		names = append(names, strings.TrimSpace(loaded.Name+" "+loaded.Version))
	}
	return names
}

// describe adds the programs that a result comes from to its origin.
func (o *Origin) describe(lang Language, hosts []*result.Cell) {
	var packages []string
	for _, host := range hosts {
		for _, p := range host.Programs {
			facts := []string{p.Name(), confinement(lang, p)}
			if p.OwnSeed {
				facts = append(facts, lang.Say("sets its own seed"))
			}
			if p.Entropy != "" {
				facts = append(facts, lang.Say("names %s, so it may not repeat", p.Entropy))
			}
			o.Programs, packages = union(o.Programs, []string{strings.Join(facts, lang.Say(", "))}), union(packages, packageNames(p))
		}
		o.FilesOfChapter = o.FilesOfChapter || host.IsSession() && len(host.Needs.Files) > 0
	}
	if len(packages) > MostListed {
		packages = append(slices.Clone(packages[:MostListed]), "…")
	}
	o.Packages = strings.Join(packages, lang.Say(", "))
}
