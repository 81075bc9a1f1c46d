package session

import (
	"cmp"
	"os"
	"runtime"
	"strings"
)

// locale is the one locale that the code gets. It always has UTF-8, or R would count bytes and mangle text.
func (s Setting) locale() string {
	name := cmp.Or(s.Locale, os.Getenv("LC_ALL"), os.Getenv("LC_COLLATE"), os.Getenv("LANG"))
	switch {
	case runtime.GOOS == "windows":
		return ""
	case strings.Contains(strings.ReplaceAll(strings.ToLower(name), "-", ""), "utf8"):
		return name
	case runtime.GOOS == "darwin":
		return "en_US.UTF-8"
	}
	return "C.UTF-8"
}

func (s Setting) timeZone() string {
	zone := cmp.Or(s.TimeZone, os.Getenv("TZ"))
	if runtime.GOOS == "windows" || zone != "" && zone != ":/etc/localtime" {
		return zone
	}
	link, _ := os.Readlink("/etc/localtime")
	_, linked, _ := strings.Cut(link, "zoneinfo/")
	written, _ := os.ReadFile("/etc/timezone")
	return cmp.Or(linked, strings.TrimSpace(string(written)), "UTC")
}

// environment pins what would otherwise differ from one run to the next. It is the same for every language,
// since each may start another.
func (s Setting) environment() []string {
	env := []string{
		"PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONUNBUFFERED=1", "PYTHONDONTWRITEBYTECODE=1", "MPLBACKEND=agg",
		"SOURCE_DATE_EPOCH=0", "COLUMNS=80", "NO_COLOR=1", "TERM=dumb", "LANGUAGE=en",
	}
	if locale := s.locale(); locale != "" {
		env = append(env, "LC_ALL="+locale, "LANG="+locale)
	}
	if zone := s.timeZone(); zone != "" {
		env = append(env, "TZ="+zone)
	}
	return env
}
