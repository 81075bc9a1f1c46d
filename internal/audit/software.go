package audit

import (
	"cmp"
	"slices"
	"strings"

	"litreport/internal/result"
)

// This file explains the results of R, Python and scripts, which depend on more than their code and data.

// hostsOf gives each cell the cells that ran a program for it. A ledger lists a cell after those that it needs.
func hostsOf(cells []*result.Cell) map[*result.Cell][]*result.Cell {
	hosts, index := map[*result.Cell][]*result.Cell{}, byID(cells)
	for _, c := range cells {
		for _, id := range c.Needs.Cells {
			hosts[c] = appendNew(hosts[c], hosts[index[id]]...)
		}
		if len(c.Programs) > 0 {
			hosts[c] = append(hosts[c], c)
		}
	}
	return hosts
}

func appendNew[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// isGuest reports whether a result comes from a program, or is computed from one that does.
func (c *comparer) isGuest(now *result.Cell) bool { return len(c.hosts[now]) > 0 }

// softwareCauses returns what changed in the software behind a result. Unlike other causes, these leave it its tolerance.
func (c *comparer) softwareCauses(now *result.Cell) (causes []Finding) {
	for _, host := range c.hosts[now] {
		old := c.earlier[host]
		for i, program := range host.Programs {
			if old != nil && i < len(old.Programs) {
				causes = appendNew(causes, softwareChanges(old.Programs[i], program)...)
			}
		}
	}
	return causes
}

func softwareChanges(old, now result.Program) (changes []Finding) {
	compare := func(name, what, old, now string) {
		if old != now {
			changes = append(changes, found(OfSoftware, name, "%s changed from %s to %s", what, orNone(old), orNone(now)))
		}
	}
	compare(now.Language, "the interpreter", old.Name(), now.Name())
	versions := map[string]string{}
	for _, p := range old.Packages {
		versions[p.Name] = p.Version
	}
	for _, p := range now.Installed() {
		if version, loaded := versions[p.Name]; loaded {
			compare(p.Name, "the package "+p.Name, version, p.Version)
		}
	}
	compare("locale", "the locale", old.Locale, now.Locale)
	compare("time zone", "the time zone", old.TimeZone, now.TimeZone)
	return changes
}

func orNone(text string) string { return cmp.Or(text, "none") }

// noteSoftware names the changes of software that no changed result has named.
func (c *comparer) noteSoftware(r *Report) {
	var changes []string
	for _, now := range c.now {
		if len(now.Programs) == 0 {
			continue
		}
		for _, change := range c.softwareCauses(now) {
			if !slices.ContainsFunc(r.Results, func(c Comparison) bool { return slices.Contains(c.Causes, change) }) {
				changes = appendNew(changes, change.Message)
			}
		}
	}
	if changes != nil {
		r.note("The software differs: %s.", strings.Join(changes, "; "))
	}
}

// openedCauses returns the files that a result's programs opened on one side only, as when a folder that they list has changed.
func (c *comparer) openedCauses(now *result.Cell) (causes []Finding) {
	for _, host := range c.hosts[now] {
		old := c.earlier[host]
		if old == nil || old.IsTrusted() != host.IsTrusted() {
			continue
		}
		for _, name := range slices.Concat(filesOf(old, c.before), filesOf(host, c.after)) {
			if cause, changed := c.files[name]; changed {
				causes = appendNew(causes, cause)
			}
		}
	}
	return causes
}

// unseenCause is the cause of a program's change that nothing in the ledgers explains.
func (c *comparer) unseenCause(now *result.Cell) Finding {
	hosts := c.hosts[now]
	if name := entropyOf(hosts); name != "" {
		return found(OfChapter, now.At.File, "no input changed, but the code behind %s names %s", now.At.File, name)
	}
	for _, host := range hosts {
		if old := c.earlier[host]; host.IsTrusted() || old != nil && old.IsTrusted() {
			const message = "no recorded input changed, but the code of %s ran with --trust, so a file that it read may have changed unseen"
			return found(OfChapter, host.At.File, message, host.At.File)
		}
	}
	const message = "no recorded input of %s changed: a folder that its code lists did, or the system's libraries or fonts, or the ledger was edited"
	return found(OfChapter, hosts[0].At.File, message, hosts[0].At.File)
}

// entropyOf returns the first name of the clock or the like in the code of some programs.
func entropyOf(hosts []*result.Cell) (name string) {
	for _, host := range hosts {
		for _, program := range host.Programs {
			name = cmp.Or(name, program.Entropy)
		}
	}
	return name
}
