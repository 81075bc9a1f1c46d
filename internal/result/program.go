package result

// A Program is one process that ran an author's R, Python or other code.
type Program struct {
	// Language is "r", "python", or the name of the program that ran a script. Only the first two tell their version and packages.
	Language string    `json:"language"`
	Version  string    `json:"version,omitempty"`
	Packages []Package `json:"packages,omitempty"`
	Locale   string    `json:"locale,omitempty"`
	TimeZone string    `json:"time_zone,omitempty"`
	// Trusted says that it ran unconfined, so its inputs were not seen.
	Trusted bool `json:"trusted,omitempty"`
	// OwnSeed says that the code sets a seed, so the project's seed may not govern its draws.
	OwnSeed bool `json:"own_seed,omitempty"`
	// Entropy is the name by which the code reads the clock or the like, if it does.
	Entropy string `json:"entropy,omitempty"`
}

// A Package is one that a program loaded.
type Package struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
}
