package book

import "litreport/internal/source/project"

// Files returns the project that the book was read from.
func (b *Book) Files() *project.Files { return b.files }
